"""The archive: ended games in an SQL database, kept by a client of the service."""
