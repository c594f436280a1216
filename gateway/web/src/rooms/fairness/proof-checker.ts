import { ApiError, callApi } from "../../shell/api";
import { findFailure, listWithheldSeatIds } from "./check-proof";
import { type HandRecord, needsProof, type Proof } from "./hand-record";
import type { RecordStore } from "./record-store";

export const RETRY_DELAYS_MS = [500, 1000, 2000, 4000];
const HTTP_NOT_FOUND = 404;

export const fetchProof = (handId: string) =>
  callApi<Proof>("GET", `/api/poker/hand/${encodeURIComponent(handId)}/proof`);

/** Fetches the proofs of finished hands, and stores the results of checking them. */
export class ProofChecker {
  private readonly activeHandIds = new Set<string>();

  constructor(
    private readonly store: RecordStore,
    private readonly loadProof = fetchProof,
  ) {}

  /** Checks the hand of `key` until a proof has covered all of its cards, or the retries are exhausted. */
  async checkHand(key: HandRecord): Promise<void> {
    if (this.activeHandIds.has(key.handId)) return;
    this.activeHandIds.add(key.handId);
    const retryDelaysMs = key.isProofUnavailable ? [] : [...RETRY_DELAYS_MS];
    // The record is read before the request, because the proof may not open a card that is shown during it.
    for (
      let record = this.store.getRecord(key);
      record && needsProof(record);
      record = this.store.getRecord(key)
    ) {
      try {
        this.storeResult(record, await this.loadProof(record.handId));
      } catch (error) {
        const delayMs = retryDelaysMs.shift();
        if (delayMs === undefined) {
          this.storeError(record, error);
          break;
        }
        await new Promise((resolve) => setTimeout(resolve, delayMs));
      }
    }
    this.activeHandIds.delete(key.handId);
  }

  private storeResult(record: HandRecord, proof: Proof): void {
    const failure = findFailure(proof, record);
    if (failure) this.store.updateRecord(record, { failure: { ...failure, proof } });
    else
      this.store.updateRecord(record, {
        check: { cardCount: record.cards.length, withheldSeatIds: listWithheldSeatIds(proof) },
        isProofUnavailable: undefined,
      });
  }

  private storeError(record: HandRecord, error: unknown): void {
    const response = error instanceof ApiError ? error : undefined;
    // A 404 without Felt's error body comes from a reverse proxy.
    const isMissing = response?.status === HTTP_NOT_FOUND && response.body !== undefined;
    if (record.prepared && response?.body?.code === "HAND_NOT_VERIFIABLE")
      this.store.updateRecord(record, { failure: { reason: "invalidProof" } });
    else if (record.prepared && isMissing && !record.wasSettled && !record.check)
      this.store.updateRecord(record, { failure: { reason: record.wasDealt ? "void" : "skipped" } });
    else this.store.updateRecord(record, { isProofUnavailable: true });
  }
}
