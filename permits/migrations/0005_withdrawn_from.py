from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("permits", "0004_follow_ups"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="withdrawn_from",
            field=models.CharField(blank=True, db_default="", max_length=50),
        ),
    ]
