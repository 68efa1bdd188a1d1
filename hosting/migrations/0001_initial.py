from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        default="Kitchen Table", max_length=40, verbose_name="site's name"
                    ),
                ),
                (
                    "sign_up",
                    models.CharField(
                        choices=[
                            ("open", "Anyone who can reach the site"),
                            ("invitation", "Only people who are sent an invitation"),
                            ("closed", "Nobody"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="who may sign up",
                    ),
                ),
                (
                    "notice",
                    models.CharField(
                        blank=True,
                        help_text="Shown at the top of every page until you clear it.",
                        max_length=300,
                    ),
                ),
                (
                    "contact",
                    models.TextField(
                        default="This site is run by the person who invited you, or by someone they know. Ask them if you need help signing in, or if something has gone wrong.",
                        max_length=5000,
                        verbose_name="contact page",
                    ),
                ),
                (
                    "privacy",
                    models.TextField(
                        default="This site keeps your name, a scrambled form of your password, your email address if you gave one, your preferences, your games and what you wrote in their chat. If you turn on notifications, it keeps the address that your browser gives for them, and they travel through your browser maker's service.\n\nOther players see your name, your results and what you write at their table. Moderators can read the chat around a message that has been reported, and the admin can read all chat. No page shows anyone a card that is hidden from them while a round is being played.\n\nCookies keep you signed in and protect forms. There are no adverts and no trackers.\n\nFrom your account page you can download everything that is kept about you, or delete your account. Your games then stay for the other players, without your name. Reports, the moderators' log and their notes to other players keep the name and the words that they were about, and backups keep older copies for a time.",
                        max_length=20000,
                        verbose_name="privacy page",
                    ),
                ),
                ("is_set_up", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")
                ],
            },
        ),
    ]
