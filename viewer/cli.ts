#!/usr/bin/env node
// canopy view [trace.json] [--port PORT]
import { readFileSync, statSync } from "node:fs";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { parseArgs } from "node:util";
import { Stream } from "../src/types/constants";
import type { Trace } from "../src/types/trace";
import { MAX_FILE_BYTES, parseTrace, TOO_LARGE } from "./parse";
import { serve } from "./server";

const USAGE = `Usage: canopy view [trace.json] [--port PORT]

Serves the trace viewer on this computer, on port ${Stream.DefaultPort} by default.
It shows the file, if you name one, and any agent that calls bt.stream.`;

function readTrace(file: string): Trace {
	try {
		const stats = statSync(file, { throwIfNoEntry: false });
		if (!stats?.isFile()) throw new Error("there is no such file");
		if (stats.size > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
		return parseTrace(readFileSync(file));
	} catch (cause) {
		throw new Error(`Cannot open ${file}: ${(cause as Error).message}.`);
	}
}

async function main(): Promise<void> {
	const { values, positionals } = parseArgs({
		options: { port: { type: "string", default: String(Stream.DefaultPort) }, help: { type: "boolean", short: "h" } },
		allowPositionals: true,
	});
	if (values.help) return console.log(USAGE);
	const [command, file, extra] = positionals;
	if (command !== "view" || extra !== undefined) throw new Error(USAGE);
	const port = Number(values.port);
	if (!/^\d+$/.test(values.port) || port > 65_535) {
		throw new Error(`The port must be a whole number up to 65535, got "${values.port}".`);
	}

	const page = readFileSync(path.join(__dirname, "viewer.html"), "utf8");
	const trace = file === undefined ? undefined : readTrace(file);
	const server = await serve(page, port, trace).catch((cause: NodeJS.ErrnoException) => {
		if (cause.code !== "EADDRINUSE") throw cause;
		throw new Error(`Port ${port} is in use. Close the other viewer, or give --port and bt.stream another port.`);
	});
	console.log(`Canopy viewer: http://127.0.0.1:${(server.address() as AddressInfo).port}/  (Ctrl+C stops it)`);
}

main().catch((problem: Error) => {
	console.error(problem.message);
	process.exitCode = 1;
});
