-- +goose Up
-- Finished hands. A row is never updated, except that the import fills in a missing record.
CREATE TABLE hand_records (
    number       BIGINT NOT NULL,
    ended_at     BIGINT NOT NULL,
    -- The total size of the hand's files, from which a reader estimates its memory.
    file_bytes   BIGINT NOT NULL,
    void         BOOLEAN NOT NULL,
    room_id      TEXT {{.ByteOrder}} NOT NULL,
    content_hash {{.Blob}} NOT NULL,
    -- For each user who may read the hand, the first 8 bytes of the SHA-256 of its id.
    players      {{.Blob}} NOT NULL,
    -- Compressed JSON. It is empty if the import could not read the hand's files.
    record       {{.Blob}} NOT NULL,
    PRIMARY KEY (room_id, number)
);
CREATE INDEX hand_records_by_age ON hand_records (ended_at);

-- The rooms in which a user has hands.
CREATE TABLE hand_players (
    user_id        TEXT {{.ByteOrder}} NOT NULL,
    room_id        TEXT {{.ByteOrder}} NOT NULL,
    first_ended_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, room_id)
) {{.Clustered}};
CREATE INDEX hand_players_by_room ON hand_players (room_id);

-- A code is unique only among open rooms.
CREATE TABLE hand_rooms (
    room_id      TEXT {{.ByteOrder}} PRIMARY KEY,
    code         TEXT,
    finalized_at BIGINT
) {{.Clustered}};
CREATE INDEX hand_rooms_by_code ON hand_rooms (code);

INSERT INTO hand_rooms (room_id, code, finalized_at)
SELECT h.room_id, max(c.code), max(CASE WHEN h.number = 0 THEN h.ended_at END)
FROM hands h LEFT JOIN room_codes c ON c.room_id = h.room_id GROUP BY h.room_id;
DROP TABLE room_codes;

-- The index of the file-based journal becomes the import's queue. A row is deleted once the hand's files are verified.
DELETE FROM hands WHERE number = 0;
DROP INDEX hands_by_age;
ALTER TABLE hands RENAME TO unimported_hands;
