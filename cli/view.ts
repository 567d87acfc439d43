// canopy view [TRACE.json]
import { readFileSync, statSync } from "node:fs";
import type { AddressInfo } from "node:net";
import path from "node:path";
import type { Trace } from "../src/types/trace";
import { MAX_FILE_BYTES, parseTraces, TOO_LARGE } from "../viewer/parse";
import { serve } from "../viewer/server";

function readTraces(file: string): Array<Trace> {
	try {
		const stats = statSync(file, { throwIfNoEntry: false });
		if (!stats?.isFile()) throw new Error("there is no such file");
		if (stats.size > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
		return parseTraces(readFileSync(file));
	} catch (cause) {
		throw new Error(`Cannot open ${file}: ${(cause as Error).message}.`);
	}
}

export async function view(file: string | undefined, port: number): Promise<void> {
	const page = readFileSync(path.join(__dirname, "viewer.html"), "utf8");
	const traces = file === undefined ? undefined : readTraces(file);
	const server = await serve(page, port, traces).catch((cause: NodeJS.ErrnoException) => {
		if (cause.code !== "EADDRINUSE") throw cause;
		throw new Error(`Port ${port} is in use. Close the other viewer, or give --port and bt.stream another port.`);
	});
	console.log(`Canopy viewer: http://127.0.0.1:${(server.address() as AddressInfo).port}/  (Ctrl+C stops it)`);
}
