from hashlib import sha256

from games.rules import shuffle
from games.rules.cards import DECK
from tests.games.rules.helpers import SEED


def test_a_deck_runs_from_the_ace_of_spades_to_the_king_of_clubs():
    assert (DECK[0], DECK[12], DECK[13], DECK[26], DECK[51]) == ("AS", "KS", "AH", "AD", "KC")


def test_a_shuffle_sorts_by_the_hash_of_the_seed_its_number_and_each_place():
    hashes = {sha256(f"{SEED}:3:{i}".encode()).hexdigest(): card for i, card in enumerate(DECK)}

    assert shuffle.shuffled(DECK, SEED, 3) == tuple(hashes[key] for key in sorted(hashes))


def test_seeds_are_64_hex_digits_and_differ():
    first, second = shuffle.new_seed(), shuffle.new_seed()

    assert shuffle.is_seed(first)
    assert first != second


def test_a_commitment_is_the_hash_of_the_seeds_text():
    assert shuffle.commitment(SEED) == sha256(SEED.encode()).hexdigest()
