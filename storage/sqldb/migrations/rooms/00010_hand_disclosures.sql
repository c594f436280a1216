-- +goose Up
-- JSON: the cards shown and the rabbit hunts after the hand's end, or NULL if there were none. Each of them replaces the value.
ALTER TABLE hand_records ADD COLUMN disclosures TEXT;
