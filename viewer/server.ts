// Serves the page on loopback, takes streams from games, and passes them on to open pages.
import { once } from "node:events";
import { createServer, IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Stream } from "../src/types/constants";
import type { Trace } from "../src/types/trace";
import { parseMessage, TraceProblem } from "./parse";
import { MAX_STORE_BYTES, Store } from "./store";

const MAX_REQUEST_BYTES = 2 * 1024 * 1024;
const MAX_PAGES = 8;
const MAX_CONNECTIONS = 64;
/** A page that falls further behind is cut off. It reconnects by itself, and gets what is still held. */
const MAX_UNSENT_BYTES = 2.5 * MAX_STORE_BYTES;

function reply(response: ServerResponse, status: number, text: string, type = "text/plain"): void {
	response.writeHead(status, {
		"Content-Type": `${type}; charset=utf-8`,
		"Cache-Control": "no-store",
		"X-Content-Type-Options": "nosniff",
		"X-Frame-Options": "DENY",
	});
	response.end(text);
}

/** Keeps out other sites, whether they post from the user's browser or rebind their name to this computer. */
function isLocal({ headers: { host, origin } }: IncomingMessage, port: number): boolean {
	const names = ["127.0.0.1", "localhost"];
	// Some clients leave the port out of Host. It is the name that a rebinding site cannot fake.
	if (!names.some((name) => host === name || host === `${name}:${port}`)) return false;
	return origin === undefined || names.some((name) => origin === new URL(`http://${name}:${port}`).origin);
}

async function readBody(request: IncomingMessage): Promise<string | undefined> {
	if (Number(request.headers["content-length"]) > MAX_REQUEST_BYTES) return undefined;
	const chunks: Array<Buffer> = [];
	let bytes = 0;
	for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
		bytes += chunk.length;
		if (bytes > MAX_REQUEST_BYTES) return undefined;
		chunks.push(chunk);
	}
	return Buffer.concat(chunks).toString();
}

function toEvent(name: "file" | "live", data: unknown): string {
	return `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;
}

export async function serve(page: string, port: number, file?: Array<Trace>): Promise<Server> {
	const store = new Store();
	const pages = new Set<ServerResponse>();

	const follow = (response: ServerResponse): void => {
		if (pages.size >= MAX_PAGES) return reply(response, 503, `More than ${MAX_PAGES} pages are open.`);
		response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
		response.write(file ? toEvent("file", file) : "\n");
		for (const [agent, recording] of store.recordings()) {
			response.write(toEvent("live", { agent, trace: { ...recording, ticks: [] } }));
			response.write(recording.ticks.map((tick) => toEvent("live", { agent, tick })).join(""));
		}
		pages.add(response);
		response.on("close", () => pages.delete(response));
	};

	const receive = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
		const body = await readBody(request);
		if (body === undefined) {
			request.resume();
			return reply(response, 413, "The request is larger than the limit of 2 MB.");
		}
		let allKnown = true;
		for (const line of body.split("\n").filter((text) => text.trim() !== "")) {
			const message = parseMessage(line);
			if (!store.accept(message, line.length)) {
				allKnown = false;
				continue;
			}
			const event = toEvent("live", message);
			for (const open of pages) {
				if (open.writableLength > MAX_UNSENT_BYTES) open.destroy();
				else open.write(event);
			}
		}
		if (allKnown) reply(response, 200, "");
		else reply(response, Stream.UnknownAgent, "Send the agent's tree first.");
	};

	const route = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
		if (!isLocal(request, (server.address() as AddressInfo).port)) {
			return reply(response, 403, "The viewer answers only to this computer.");
		}
		const target = `${request.method} ${new URL(request.url!, "http://localhost").pathname}`;
		if (target === "GET /") reply(response, 200, page, "text/html");
		else if (target === "GET /events") follow(response);
		else if (target === `POST ${Stream.Path}`) await receive(request, response);
		else reply(response, 404, "Not found.");
	};

	const server = createServer((request, response) => {
		route(request, response).catch((problem: unknown) => {
			if (problem instanceof TraceProblem) reply(response, 400, `Cannot read the stream: ${problem.message}.`);
			else response.destroy();
		});
	});
	server.maxConnections = MAX_CONNECTIONS;
	await once(server.listen(port, "127.0.0.1"), "listening");
	return server;
}
