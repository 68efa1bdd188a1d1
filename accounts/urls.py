"""Routes under /accounts/. Of allauth's pages, only those named here exist."""

from django.urls import path, re_path

from accounts.views import (
    account,
    blocks,
    codes,
    entrance,
    invitations,
    names,
    passwords,
    people,
    preferences,
    proof,
    seat_recovery,
)

urlpatterns = [
    path("", account.hub, name="account"),
    path("signup/", entrance.sign_up, name="account_signup"),
    path("signup/quick/", invitations.quick_sign_up, name="account_quick_signup"),
    path("login/", entrance.sign_in, name="account_login"),
    path("logout/", passwords.sign_out, name="account_logout"),
    path("password/change/", passwords.change, name="account_change_password"),
    path("password/reset/", entrance.reset, name="account_reset_password"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9a-z]+)-(?P<key>[-\w]+)/$",
        entrance.reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("name/", names.rename, name="account_name"),
    path("email/", account.email, name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        entrance.confirm_email,
        name="account_confirm_email",
    ),
    path("code/", codes.enter, name="account_code"),
    path("code/new/", codes.make, name="account_make_code"),
    path("let-in/", seat_recovery.let_in, name="account_let_in"),
    path("help/", codes.ask_for_help, name="account_help"),
    path("invited/<slug:token>/", invitations.follow, name="account_invited"),
    path("invitations/", invitations.manage, name="account_invitations"),
    path(
        "invitations/<int:invitation_id>/withdraw/",
        invitations.withdraw,
        name="account_withdraw_invitation",
    ),
    path("people/", people.listing, name="account_people"),
    path("people/switch/", people.switch, name="account_switch"),
    path("people/add/", people.someone_else, name="account_someone_else"),
    path("people/<int:user_id>/take-off/", people.take_off, name="account_take_off"),
    path("devices/", people.shared_devices, name="account_devices"),
    path("prove/", proof.prove, name="account_prove"),
    path("preferences/", preferences.page, name="preferences"),
    path("easy-to-see/", preferences.easy_to_see, name="account_easy_to_see"),
    path("picture/", preferences.picture, name="account_picture"),
    path("blocked/", blocks.listing, name="blocked"),
    path("unblock/<int:user_id>/", blocks.unblock, name="unblock"),
    path("notes/<int:note_id>/dismiss/", account.dismiss_note, name="account_dismiss_note"),
    path("data/", account.your_data, name="account_data"),
    path("data/download/", account.download, name="account_download"),
]
