from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lessons", "0004_model_calls"),
        ("visuals", "0003_decks"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="visualaid",
            index=models.Index(
                condition=models.Q(
                    ("status", "pending"),
                    ("status", "failed"),
                    ("stale", True),
                    ("unproposed", True),
                    _connector="OR",
                ),
                fields=["-stale", "created_at", "id", "status", "unproposed"],
                name="queue_waiting",
            ),
        ),
    ]
