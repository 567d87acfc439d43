// Suggests the name that a misspelt one was meant to be.

const MAX_LENGTH = 64;

function editDistance(a: string, b: string): number {
	let above = new Array<number>();
	for (const column of $range(0, b.size())) above.push(column);
	for (const row of $range(1, a.size())) {
		const current = [row];
		for (const column of $range(1, b.size())) {
			const change = a.byte(row)[0] === b.byte(column)[0] ? 0 : 1;
			current.push(math.min(above[column] + 1, current[column - 1] + 1, above[column - 1] + change));
		}
		above = current;
	}
	return above[b.size()];
}

export function nearMatch(name: string, known: ReadonlyArray<string>): string | undefined {
	if (name.size() > MAX_LENGTH) return undefined;
	let best: string | undefined;
	let toBeat = math.max(2, math.floor(name.size() / 3)) + 1;
	for (const candidate of known) {
		if (math.abs(candidate.size() - name.size()) >= toBeat) continue;
		const distance = editDistance(name.lower(), candidate.lower());
		if (distance < toBeat) [best, toBeat] = [candidate, distance];
	}
	return best;
}
