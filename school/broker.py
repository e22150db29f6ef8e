"""The default broker: a SQLite file in the data folder."""

from kombu.transport import sqlalchemy


class Transport(sqlalchemy.Transport):
    # As a transport option, this would be handed to SQLAlchemy's engine, which refuses it.
    polling_interval = 0.1
