import { useState } from "preact/hooks";
import { ApiError } from "../../shell/api";
import { formatError } from "../../ui/errors";
import type { Outcome } from "./Outcome";

export type JobName = "simulate" | "evaluate" | "publish" | "challenge";
type FieldReader = (name: string) => string;

interface JobResult {
  /** The editor's code when the job was submitted. */
  code: string;
  outcome?: Outcome;
  error?: string;
}

/** The selected job tab, and each job's last result. */
export function useJobs(code: string, showLine: (line: number) => void) {
  const [selected, setSelected] = useState<JobName>("simulate");
  const [results, setResults] = useState<Partial<Record<JobName, JobResult>>>({});
  const setResult = (name: JobName, result: JobResult) => setResults((last) => ({ ...last, [name]: result }));
  const clearError = (name: JobName) =>
    setResults((last) => (last[name]?.error ? { ...last, [name]: { code } } : last));

  /** Switches tabs, and discards the error on the previous one. */
  const selectJob = (name: JobName) => {
    clearError(selected);
    setSelected(name);
  };

  /** Returns a submit handler that stores the result of `run`, and calls `showLine` if an error has a line number. */
  const createHandler =
    (name: JobName, run: (getField: FieldReader) => Promise<Outcome>) => async (getField: FieldReader) => {
      selectJob(name);
      try {
        setResult(name, { code, outcome: await run(getField) });
      } catch (error) {
        setResult(name, { code, error: formatError(error) });
        const line = error instanceof ApiError && error.body?.line;
        if (line) showLine(line);
      }
    };
  return { selected, results, selectJob, createHandler };
}
