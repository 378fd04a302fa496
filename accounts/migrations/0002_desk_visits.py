from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(model_name="user", name="desk_opened_at", field=models.DateTimeField(null=True)),
        migrations.AddField(model_name="user", name="desk_news_since", field=models.DateTimeField(null=True)),
    ]
