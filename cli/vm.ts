// Runs a job in the host, on luau-web or on Lune, and ends one that is stuck.
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { Worker } from "node:worker_threads";
import { Assets, ASSETS_FILE, Files, HOST_FOLDER, Job, Message } from "./job";
import { withoutTypeArguments } from "./type-arguments";

export interface VmOptions {
	lune?: boolean;
	/** Lune only. */
	native?: boolean;
	/** Lune only: lets HttpService reach this computer, and slows frames to real time. */
	http?: boolean;
	/** Real seconds that may pass without a frame. */
	timeout: number;
}

interface Run {
	onMessage: (message: Message) => void;
	fail: (problem: Error) => void;
}

const OUT_OF_MEMORY = "The game ran out of luau-web's 17 MB of memory. Run it with --lune, which has no such limit.";

export class Vm {
	readonly assets: Assets;

	/** `folder` is the package's bin. */
	constructor(
		private readonly folder: string,
		private readonly options: VmOptions,
	) {
		this.assets = JSON.parse(readFileSync(path.join(folder, ASSETS_FILE), "utf8")) as Assets;
	}

	/** Rejects if the VM has to be ended, or ends by itself. */
	async run(job: Job, gameFiles: Files, onMessage: (message: Message) => void): Promise<void> {
		const { lune, native, timeout } = this.options;
		const files = { ...withoutTypeArguments(gameFiles), ...this.assets.files };
		let stop = (): void => {};
		let watchdog: NodeJS.Timeout | undefined;
		try {
			await new Promise<void>((resolve, fail) => {
				const stuck = `A script ran for ${timeout} s without yielding, and was ended. A loop needs a task.wait(). If it is only slow, raise --timeout.`;
				watchdog = setTimeout(() => fail(new Error(stuck)), timeout * 1000);
				const run: Run = {
					fail,
					onMessage: (message) => {
						if (message.kind === "done") return resolve();
						if (message.kind === "aborted")
							return fail(new Error(/OOM/.test(message.text) ? OUT_OF_MEMORY : message.text));
						if (["pulse", "passed", "failed"].includes(message.kind)) watchdog!.refresh();
						onMessage(message);
					},
				};
				stop = lune || native ? this.startLune(job, files, run) : this.startLuauWeb(job, files, run);
			});
		} finally {
			clearTimeout(watchdog);
			stop();
		}
	}

	private startLuauWeb(job: Job, files: Files, { onMessage, fail }: Run): () => void {
		// A new one each time, since luau-web cannot be used again. Its own output is only noise.
		const options = { workerData: { job, files }, stdout: true, stderr: true };
		const worker = new Worker(path.join(this.folder, "luau-web.mjs"), options);
		worker.stdout.resume();
		worker.on("message", onMessage);
		worker.on("error", fail);
		worker.on("exit", () => fail(new Error("luau-web ended before the game did.")));
		return () => void worker.off("message", onMessage).terminate();
	}

	private startLune(job: Job, files: Files, { onMessage, fail }: Run): () => void {
		const { native, http } = this.options;
		const folder = mkdtempSync(path.join(tmpdir(), "canopy-"));
		const [script, input] = [path.join(folder, "on-lune.luau"), path.join(folder, "input.json")];
		writeFileSync(script, files[`${HOST_FOLDER}/on-lune.luau`]);
		writeFileSync(input, JSON.stringify({ job: JSON.stringify(job), files, native, http }));
		const lune = spawn("lune", ["run", script, input], { stdio: ["ignore", "pipe", "inherit"] });
		lune.on("error", (cause) =>
			fail(new Error("lune was not found. Install it from lune-org/lune, or leave out --lune.", { cause })),
		);
		lune.on("close", () => fail(new Error("Lune ended before the game did.")));
		createInterface(lune.stdout).on("line", (line) => {
			onMessage(line.startsWith("{") ? (JSON.parse(line) as Message) : { kind: "print", text: line });
		});
		return () => {
			lune.stdout.destroy();
			lune.kill("SIGKILL");
			rmSync(folder, { recursive: true });
		};
	}
}
