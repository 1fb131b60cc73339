"""Each database's own full-text index over the entries' terms."""

from typing import Any

from django.db import migrations

ADD = "INSERT INTO index_fulltext (rowid, terms) VALUES (new.id, new.terms);"
REMOVE = "INSERT INTO index_fulltext (index_fulltext, rowid, terms) VALUES ('delete', old.id, old.terms);"

FORWARDS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE index_fulltext USING fts5(terms, content=index_entry, "
        "content_rowid=id, detail=none, columnsize=0, tokenize=\"ascii tokenchars '_.'\")",
        f"CREATE TRIGGER index_entry_added AFTER INSERT ON index_entry BEGIN {ADD} END",
        f"CREATE TRIGGER index_entry_removed AFTER DELETE ON index_entry BEGIN {REMOVE} END",
        f"CREATE TRIGGER index_entry_changed AFTER UPDATE ON index_entry BEGIN {REMOVE} {ADD} END",
    ],
    "postgresql": [
        "ALTER TABLE index_entry ADD COLUMN lexemes tsvector GENERATED ALWAYS AS "
        "(array_to_tsvector(string_to_array(terms, ' '))) STORED",
        # Every look-up would read the whole list of pending rows, so there is none.
        "CREATE INDEX index_entry_lexemes ON index_entry USING gin (lexemes) WITH (fastupdate = off)",
    ],
}
BACKWARDS = {
    "sqlite": [
        *(f"DROP TRIGGER index_entry_{event}" for event in ("added", "removed", "changed")),
        "DROP TABLE index_fulltext",
    ],
    "postgresql": ["ALTER TABLE index_entry DROP COLUMN lexemes"],
}


def running(statements: dict[str, list[str]]) -> Any:
    def run(apps: Any, editor: Any) -> None:
        for statement in statements[editor.connection.vendor]:
            editor.execute(statement)

    return run


class Migration(migrations.Migration):
    dependencies = [("index", "0001_initial")]
    operations = [migrations.RunPython(running(FORWARDS), running(BACKWARDS))]
