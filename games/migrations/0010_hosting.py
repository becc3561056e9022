import time

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_teams"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField()),
                ("until", models.FloatField()),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="finished",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="touched",
            field=models.FloatField(default=time.time),
        ),
    ]
