// Runs a job on luau-web, in a thread that the command can end if a script never yields.
import { InternalLuauWasmModule, LuauState } from "luau-web";
import { parentPort, workerData } from "node:worker_threads";
import { Files, HOST_FOLDER, Job } from "./job";

function toLuau(value: unknown): string {
	if (typeof value === "string") {
		return `"${value.replace(/[^ !#-[\]-~]/gu, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`)}"`;
	}
	if (value === null) return "nil";
	if (typeof value !== "object") return String(value).replace("Infinity", "math.huge");
	if (Array.isArray(value)) return `{${value.map(toLuau).join(",")}}`;
	const fields = Object.entries(value).map(([key, member]) => `[${toLuau(key)}]=${toLuau(member)}`);
	return `{${fields.join(",")}}`;
}

function jsonToLuau(text: string): string {
	try {
		return `return ${toLuau(JSON.parse(text))}`;
	} catch {
		// A throw would pass through the VM.
		return 'error("invalid JSON")';
	}
}

const { job, files } = workerData as { job: Job; files: Files };
// The VM would go on after running out of memory, in a broken state, if the game was inside a pcall.
Object.assign(InternalLuauWasmModule, {
	onAbort: (reason: unknown) => {
		parentPort!.postMessage({ kind: "aborted", text: String(reason) });
		process.exit(1);
	},
});
const state = await LuauState.createAsync();
const start = `${HOST_FOLDER}/on-luau-web.luau`;
await state.loadstring(files[start], `=${start}`, true)(
	(kind: string, text: string) => parentPort!.postMessage({ kind, text }),
	(file: string) => files[file],
	(source: string, name: string) => state.loadstring(source, `=${name}`),
	jsonToLuau,
	JSON.stringify(job),
);
