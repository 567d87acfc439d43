// npm run self-test:cloud. Runs the checks that need no physics on Roblox's servers, through Open Cloud.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { main } from "./lib/command";
import { fromRoot } from "./lib/paths";

const PLACE = "dist/canopy-self-test-deferred.rbxl";
const SCRIPT = 'return require(game:GetService("ServerScriptService").selftest.run)("cloud")';
/** A task has five minutes, and may be queued first. */
const PATIENCE_MS = 10 * 60_000;
/** Open Cloud allows 45 polls of a task a minute. */
const POLL_MS = 2000;
const MAX_TRIES = 6;

interface Task {
	path: string;
	state: string;
	error?: { code: string; message: string };
	output?: { results?: Array<{ passed?: number; failed?: number }> };
}

interface LogPage {
	luauExecutionSessionTaskLogs?: Array<{ messages?: Array<string> }>;
	nextPageToken?: string;
}

function setting(name: string): string {
	const value = process.env[name];
	if (!value) throw new Error(`${name} is not set. See docs/self-test.md.`);
	return value;
}

async function request<T>(path: string, post?: { type: string; body: BodyInit }, tries = 1): Promise<T> {
	const response = await fetch(new URL(path, process.env.ROBLOX_API_URL ?? "https://apis.roblox.com"), {
		method: post ? "POST" : "GET",
		headers: { "x-api-key": setting("ROBLOX_API_KEY"), ...(post && { "content-type": post.type }) },
		body: post?.body,
		// A redirect would take the key elsewhere.
		redirect: "error",
		signal: AbortSignal.timeout(60_000),
	});
	if (response.status === 429 && tries < MAX_TRIES) {
		const seconds = Number(response.headers.get("retry-after"));
		await setTimeout(seconds > 0 ? Math.min(seconds, 60) * 1000 : POLL_MS * 2 ** (tries - 1));
		return request(path, post, tries + 1);
	}
	if (!response.ok) throw new Error(`Open Cloud answered ${path} with ${response.status}: ${await response.text()}`);
	return (await response.json()) as T;
}

async function waitFor(created: Task): Promise<Task> {
	const deadline = Date.now() + PATIENCE_MS;
	let task = created;
	while (!["COMPLETE", "FAILED", "CANCELLED"].includes(task.state)) {
		if (Date.now() > deadline) throw new Error(`The task is still ${task.state} after ten minutes.`);
		await setTimeout(POLL_MS);
		task = await request<Task>(`/cloud/v2/${created.path}`);
	}
	return task;
}

async function printLogs({ path }: Task): Promise<void> {
	let token: string | undefined;
	do {
		const page: LogPage = await request(
			`/cloud/v2/${path}/logs${token ? `?pageToken=${encodeURIComponent(token)}` : ""}`,
		);
		for (const { messages = [] } of page.luauExecutionSessionTaskLogs ?? [])
			messages.forEach((line) => console.log(line));
		token = page.nextPageToken;
	} while (token);
}

main(async () => {
	const place = `${setting("ROBLOX_UNIVERSE_ID")}/places/${setting("ROBLOX_PLACE_ID")}`;
	const { versionNumber } = await request<{ versionNumber: number }>(
		`/universes/v1/${place}/versions?versionType=Saved`,
		{
			type: "application/octet-stream",
			body: readFileSync(fromRoot(PLACE)),
		},
	);
	const created = await request<Task>(
		`/cloud/v2/universes/${place}/versions/${versionNumber}/luau-execution-session-tasks`,
		{
			type: "application/json",
			body: JSON.stringify({ script: SCRIPT }),
		},
	);
	const task = await waitFor(created);
	await printLogs(task);
	if (task.state !== "COMPLETE") throw new Error(`The task ended as ${task.state}. ${task.error?.message ?? ""}`);
	const { passed = 0, failed } = task.output?.results?.[0] ?? {};
	if (failed !== 0 || passed === 0) throw new Error("The self-test failed in Roblox.");
});
