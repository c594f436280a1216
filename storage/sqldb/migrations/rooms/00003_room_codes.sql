-- +goose Up
-- The code of each room that has hands in the journal. A code is unique only among open rooms.
CREATE TABLE room_codes (
    room_id TEXT {{.ByteOrder}} PRIMARY KEY,
    code    TEXT -- null until it is read from the room's files; '' if they are unreadable
) {{.Clustered}};
CREATE INDEX room_codes_by_code ON room_codes (code);

INSERT INTO room_codes (room_id) SELECT DISTINCT room_id FROM hands WHERE number > 0;
