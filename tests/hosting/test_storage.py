from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command


def test_a_stylesheet_is_served_with_its_parts_inside_it_and_follows_them(settings, tmp_path):
    folder = tmp_path / "source" / "table"
    folder.mkdir(parents=True)
    (folder / "whole.css").write_text('/* Both. */\r\n@import "one.css";\r\n@import "two.css";\r\n')
    (folder / "one.css").write_text('a { background: url("dot.svg"); }')
    (folder / "dot.svg").write_text("<svg/>")
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [folder.parent], tmp_path / "collected"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = {"staticfiles": {"BACKEND": "hosting.static_storage.StaticStorage"}}
    names = set()

    for rule in ('b::after { content: "×"; }', "b { margin: 0; }"):
        (folder / "two.css").write_text(rule, encoding="utf-8")
        call_command("collectstatic", interactive=False, verbosity=0)

        names.add(name := staticfiles_storage.stored_name("table/whole.css"))
        dot = staticfiles_storage.stored_name("table/dot.svg").removeprefix("table/")
        served = (settings.STATIC_ROOT / name).read_text(encoding="utf-8")
        assert served == f'/* Both. */\na {{ background: url("{dot}"); }}\n{rule}\n'
    assert len(names) == 2
