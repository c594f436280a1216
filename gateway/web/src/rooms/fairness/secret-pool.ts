import { readStored, writeStored } from "../../ui/storage";
import { generateSecret, hashSecret } from "./hashes";

const STORAGE_NAME = "dealSecrets";
/** The server holds one pending commitment, but a `deal.prepared` in transit may contain an earlier one. */
const MAX_SECRETS = 8;

/**
 * The secrets that this tab has committed to and not yet revealed. Exactly one document owns each, so that two tabs
 * cannot reveal it for different decks. localStorage cannot ensure that: it has no transactions, and Web Locks require
 * a secure context.
 */
export class SecretPool {
  private secrets: string[] = [];

  /** Generates a secret and returns its commitment, which must be sent only once. */
  createCommitment(): string {
    const secret = generateSecret();
    this.secrets = [...this.secrets, secret].slice(-MAX_SECRETS);
    return hashSecret(secret);
  }

  /** Removes and returns the secret of `commitment`, if the pool has it. */
  takeSecret(commitment: string): string | undefined {
    const index = this.secrets.findIndex((secret) => hashSecret(secret) === commitment);
    return index < 0 ? undefined : this.secrets.splice(index, 1)[0];
  }

  /** Moves the secrets to sessionStorage, for the tab's next document. */
  saveSecrets(): void {
    if (this.secrets.length > 0) writeStored(STORAGE_NAME, this.secrets.splice(0), "sessionStorage");
  }

  /** Moves the secrets out of sessionStorage, which the browser copies when a tab is duplicated. */
  restoreSecrets(): void {
    const stored = readStored<string[]>(STORAGE_NAME, "sessionStorage") ?? [];
    if (writeStored(STORAGE_NAME, [], "sessionStorage")) this.secrets.unshift(...stored);
  }
}
