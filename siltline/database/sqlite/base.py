"""Django's backend for SQLite, with our compiler."""

from django.db.backends.sqlite3 import base, operations

from siltline.database.compiler import UsesOurCompiler


class DatabaseOperations(UsesOurCompiler, operations.DatabaseOperations):
    pass


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
