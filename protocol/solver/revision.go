package solver

import (
	"crypto/sha256"
	"fmt"
)

// codeRevision must be incremented with any change to the code that alters a heads-up decision.
const codeRevision = 1

// revisionSuffixBytes is how much of strategyFile ComputeRevision reads. The file is a zstd frame, which ends with a
// checksum of its whole content, so the rest of it need not be paged in.
const revisionSuffixBytes = 4096

// ComputeRevision identifies how the solver plays. Results against different revisions are not comparable.
func ComputeRevision() string {
	digest := sha256.Sum256(strategyFile[max(0, len(strategyFile)-revisionSuffixBytes):])
	return fmt.Sprintf("%d-%x", codeRevision, digest[:8])
}
