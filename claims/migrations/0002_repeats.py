from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("claims", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="appearance",
            name="repeats",
            field=models.JSONField(blank=True, default=list, help_text="Each later [start, end]."),
        ),
    ]
