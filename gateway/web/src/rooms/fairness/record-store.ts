import { signal } from "@preact/signals";
import { listStoredNames, readStored, removeStored, writeStored } from "../../ui/storage";
import { type HandRecord, isSameJson } from "./hand-record";

/** The limit for all users and rooms together. A nine-seat record has about 3 KB, or 9 KB with a failed proof. */
export const MAX_RECORDS = 200;
const NAME_PREFIX = "deal.";

type RecordKey = Pick<HandRecord, "userId" | "handId">;

const formatName = ({ userId, handId }: RecordKey) => `${NAME_PREFIX}${userId}.${handId}`;

/** Hand records in localStorage, one entry each. If storage is full or forbidden, they last until a reload. */
export class RecordStore {
  private readonly recordsByName = signal(new Map<string, HandRecord>());
  /** The entries whose latest write failed, and whose stored value is therefore stale. */
  private readonly unsavedNames = new Set<string>();

  /** Reads all records, including those that other tabs have written. */
  loadRecords(): void {
    const records = new Map(this.recordsByName.peek());
    for (const name of listStoredNames()) {
      const record = name.startsWith(NAME_PREFIX) && this.readRecord(name);
      if (record) records.set(name, record);
    }
    this.recordsByName.value = records;
  }

  /** Lists the records of `userId`, oldest first. */
  listRecords(userId: string): HandRecord[] {
    return [...this.recordsByName.value.values()]
      .filter((record) => record.userId === userId)
      .sort((a, b) => a.createdAt - b.createdAt || a.handNumber - b.handNumber);
  }

  getRecord(key: RecordKey): HandRecord | undefined {
    return this.readRecord(formatName(key));
  }

  putRecord(record: HandRecord): void {
    const name = formatName(record);
    const records = new Map(this.recordsByName.peek());
    if (!records.has(name)) this.evictRecords(records);
    if (writeStored(name, record)) this.unsavedNames.delete(name);
    else this.unsavedNames.add(name);
    this.recordsByName.value = records.set(name, record);
  }

  /** Applies `change` to the record at `key`, if it exists. An earlier `failure` takes precedence. */
  updateRecord(key: RecordKey, change: Partial<HandRecord>): void {
    const record = this.getRecord(key);
    if (!record) return;
    const updated = { ...record, ...change, failure: record.failure ?? change.failure };
    if (!isSameJson(updated, record)) this.putRecord(updated);
  }

  private readRecord(name: string): HandRecord | undefined {
    const stored = this.unsavedNames.has(name) ? undefined : readStored<HandRecord>(name);
    return Array.isArray(stored?.cards) ? stored : this.recordsByName.peek().get(name);
  }

  /** Deletes the oldest of `records` until one more fits. Records with a failure are deleted last. */
  private evictRecords(records: Map<string, HandRecord>): void {
    const evictionOrder = [...records].sort(
      ([, a], [, b]) => Number(Boolean(a.failure)) - Number(Boolean(b.failure)) || a.createdAt - b.createdAt,
    );
    for (const [name] of evictionOrder.slice(0, Math.max(0, records.size + 1 - MAX_RECORDS))) {
      records.delete(name);
      this.unsavedNames.delete(name);
      removeStored(name);
    }
  }
}
