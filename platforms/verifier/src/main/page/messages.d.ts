/** What `Exports.java` says of a replay. */
interface Findings {
  status: string;
  message: string;
  hash?: string | null;
  result?: string | null;
  digest?: string | null;
}

/** With no file, the worker runs the self-test. */
interface Task {
  wasm: Uint8Array;
  viewer: string;
  file?: File;
}

type Answer =
  { findings: Findings; millis: number } | { page: string | null } | { progress: string } | { error: string };

declare const TeaVM: {
  wasmGC: {
    load(wasm: Uint8Array): Promise<{
      exports: {
        maxSize(): number;
        load(bytes: Int8Array): void;
        verify(): Findings;
        watch(title: string, viewer: string): Int8Array | null;
        selfTests(): number;
        selfTest(index: number): Findings;
      };
    }>;
  };
};
