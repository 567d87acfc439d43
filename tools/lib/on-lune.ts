// Runs a script on Lune with settings that the command does not offer, for the benchmark and the end-to-end tests.
import type { Item, Job } from "../../cli/job";
import { RojoReader } from "../../cli/rojo";
import { Vm, VmOptions } from "../../cli/vm";
import { fromRoot } from "./paths";

export interface LuneRun extends Omit<VmOptions, "timeout">, Pick<Job, "entry" | "args" | "realTime"> {
	/** Makes the services. */
	mount: (reader: RojoReader) => Array<Item>;
	onPrint?: (line: string) => void;
}

export function service(name: string, ...children: Array<Item | undefined>): Item {
	return { name, className: name, children: children.filter((child) => child !== undefined) };
}

/** Resolves to what it printed, and rejects at an error. */
export async function runOnLune({
	mount,
	entry,
	args,
	realTime,
	onPrint,
	...options
}: LuneRun): Promise<Array<string>> {
	const reader = new RojoReader();
	const job = { services: mount(reader), entry, args, realTime, seconds: 600, players: 0 };
	const printed: Array<string> = [];
	const problems: Array<string> = [];
	await new Vm(fromRoot("bin"), { ...options, lune: true, timeout: 3600 }).run(job, reader.files, ({ kind, text }) => {
		if (kind === "error" || kind === "overtime") problems.push(text);
		if (kind !== "print") return;
		printed.push(text);
		onPrint?.(text);
	});
	if (problems.length > 0) throw new Error(problems.join("\n"));
	return printed;
}
