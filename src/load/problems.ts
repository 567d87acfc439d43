// Gathers what is wrong with a drawn tree, for one error that stays short however much that is.

const MAX_LISTED = 25;
const MAX_LABEL_BYTES = 120;
const MAX_LINE_BYTES = 600;
const MAX_CYCLE_STEPS = 8;

/** Cuts the middle out of a long label, since a label begins with a title and ends with an id. */
function shorten(text: string, maxBytes: number): string {
	if (text.size() <= maxBytes) return text;
	const half = maxBytes / 2;
	const head = text.sub(1, half).gsub("[\xC0-\xFF][\x80-\xBF]*$", "")[0];
	return `${head} ... ${text.sub(-half).gsub("^[\x80-\xBF]+", "")[0]}`;
}

/** Joins `items`, or as many as a message should hold and a count of the rest. */
export function listBriefly(items: ReadonlyArray<string>, separator: string, total = items.size()): string {
	const listed = items.filter((_item, index) => index < MAX_LISTED).map((item) => shorten(item, MAX_LINE_BYTES));
	if (total > listed.size()) listed.push(`and ${total - listed.size()} more`);
	return listed.join(separator);
}

/** Returns a cycle as text. Its steps count from 0, and the last leads back to the first. */
export function describeCycle(length: number, labelOf: (step: number) => string): string {
	const steps = new Array<string>();
	for (const step of $range(0, math.min(length, MAX_CYCLE_STEPS) - 1))
		steps.push(shorten(labelOf(step), MAX_LABEL_BYTES));
	if (length > MAX_CYCLE_STEPS) steps.push(`(${length - MAX_CYCLE_STEPS} more)`);
	return `${steps.join(" > ")} > ${steps[0]}`;
}

export class Problems {
	count = 0;
	private readonly lines = new Array<string>();
	private readonly seen = new Set<string>();

	add(label: string | undefined, problem: string): void {
		this.count += 1;
		if (this.lines.size() === MAX_LISTED) return;
		const line = label === undefined ? problem : `${shorten(label, MAX_LABEL_BYTES)}: ${problem}`;
		if (!this.seen.has(line)) this.lines.push(line);
		this.seen.add(line);
	}

	describe(): string {
		const total = this.lines.size() < MAX_LISTED ? this.lines.size() : this.count;
		return `${total === 1 ? "1 problem" : `${total} problems`}:\n- ${listBriefly(this.lines, "\n- ", total)}`;
	}
}
