// The part of Emscripten's module that runtime.js uses. premake5.lua lists what it exports.

export interface Files {
  chdir(path: string): void;
  mkdirTree(path: string): void;
  writeFile(path: string, contents: string | Uint8Array): void;
  readFile(path: string): Uint8Array;
  unlink(path: string): void;
  readdir(path: string): string[];
  stat(path: string): { mode: number };
  isDir(mode: number): boolean;
}

export interface Instance {
  FS: Files;
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  stackSave(): number;
  stackRestore(stack: number): void;
  _malloc(size: number): number;
  _free(address: number): void;
  _strerror(errno: number): number;
  _gait_web_call(tape: number, valueCount: number): number;
  _gait_web_command(words: number, count: number): number;
}

export default function instantiate(options: {
  print?: (line: string) => void;
  printErr?: (line: string) => void;
  locateFile?: () => string;
  stdin: () => null;
}): Promise<Instance>;
