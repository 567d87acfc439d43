// Starts luau-web with two limits of its published build lifted: a heap of 17 MB, and an abort at a compile error.
import type { LuauState } from "luau-web";

/** In pages of 64 KB. The new size takes two bytes like the old, so nothing else in the module moves. */
const [PUBLISHED_PAGES, PAGES] = [274, 16_000];

/** Luau's ParseError and CompileError both begin with a vtable, a Location of four integers, and a std::string. */
const [LINE_OFFSET, MESSAGE_OFFSET] = [4, 20];

export class CompileError extends Error {
	constructor(
		readonly line: number,
		message: string,
	) {
		super(message);
	}
}

/** A wasm memory section that has one memory of a fixed size. */
function memorySection(pages: number): Buffer {
	const size = [(pages & 0x7f) | 0x80, pages >> 7];
	return Buffer.from([5, 6, 1, 1, ...size, ...size]);
}

function readCompileError({ buffer }: WebAssembly.Memory, address: number): CompileError {
	const heap = Buffer.from(buffer);
	const at = address + MESSAGE_OFFSET;
	// libc++ keeps a short string in place, and marks a long one in the top bit of its last byte.
	const [start, length] =
		heap[at + 11] & 0x80 ? [heap.readUInt32LE(at), heap.readUInt32LE(at + 4)] : [at, heap[at + 11]];
	return new CompileError(heap.readUInt32LE(address + LINE_OFFSET) + 1, heap.toString("utf8", start, start + length));
}

/** `onAbort` must not return, since the VM would go on in a broken state if the game was inside a pcall. */
export async function startLuauWeb(onAbort: (reason: string) => never): Promise<LuauState> {
	const { instantiate } = WebAssembly;
	const instantiatePatched = async (published: Uint8Array, imports: WebAssembly.Imports): Promise<unknown> => {
		const binary = Buffer.from(published);
		binary.set(memorySection(PAGES), binary.indexOf(memorySection(PUBLISHED_PAGES)));
		imports.env.__cxa_throw = (address: number): never => {
			throw readCompileError(result.instance.exports.memory as WebAssembly.Memory, address);
		};
		const result = await instantiate(binary, imports);
		return result;
	};
	// With `Suspending`, which newer versions of Node have, luau-web would choose a build that is not patched.
	Reflect.deleteProperty(WebAssembly, "Suspending");
	Object.assign(WebAssembly, { instantiate: instantiatePatched });
	const { InternalLuauWasmModule, LuauState } = await import("luau-web");
	// Its getmetatable prints debugging text for each userdata.
	Object.assign(InternalLuauWasmModule, { onAbort, print: () => {} });
	return LuauState.createAsync();
}
