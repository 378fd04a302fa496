"""Django's backend for PostgreSQL, with our compiler."""

from django.db.backends.postgresql import base, operations

from siltline.database.compiler import UsesOurCompiler


class DatabaseOperations(UsesOurCompiler, operations.DatabaseOperations):
    pass


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
