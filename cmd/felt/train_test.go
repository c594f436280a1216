package main

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTrainKeepsAFileThatIsNotACheckpoint(t *testing.T) {
	directory := t.TempDir()
	command := trainCommand{Output: filepath.Join(directory, "strategy.bin"), Checkpoint: filepath.Join(directory, "notes.txt"), Epochs: 1}
	require.NoError(t, os.WriteFile(command.Checkpoint, []byte("These notes are longer than a header."), 0o600))
	require.ErrorContains(t, command.trainStrategy(io.Discard), "notes.txt: the file is not a training checkpoint")
	content, err := os.ReadFile(command.Checkpoint)
	require.NoError(t, err)
	require.Equal(t, "These notes are longer than a header.", string(content))
	require.NoFileExists(t, command.Output)
}

func TestTrainRejectsBadArgumentsBeforeTraining(t *testing.T) {
	require.ErrorContains(t, (&trainCommand{Epochs: 0}).trainStrategy(io.Discard), "--epochs must be from")
	command := trainCommand{Output: filepath.Join(t.TempDir(), "missing", "strategy.bin"), Epochs: 1}
	require.ErrorContains(t, command.trainStrategy(io.Discard), "missing")
}
