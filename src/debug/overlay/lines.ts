// A set of lines that is drawn again and again. Adornments are not parts, so nothing collides with them, no ray hits them,
// and no path goes round them.

export interface Line {
	readonly from: Vector3;
	readonly to: Vector3;
	readonly color: Color3;
}

const THICKNESS = 3;

export class Lines {
	private readonly drawn = new Array<{ readonly adornment: LineHandleAdornment; line?: Line }>();

	/** The lines' ends are in the space of `adornee`, and move with it. */
	constructor(
		private readonly parent: Instance,
		private readonly adornee: PVInstance,
	) {}

	/** It writes only what has changed, since each write is sent to the client. */
	draw(given: ReadonlyArray<Line>): void {
		const lines = given.filter(({ from, to }) => from.sub(to).Magnitude > 0.01);
		while (this.drawn.size() > lines.size()) this.drawn.pop()!.adornment.Destroy();
		for (const [number, line] of ipairs(lines)) {
			const entry = (this.drawn[number - 1] ??= { adornment: this.createAdornment() });
			const { adornment, line: before } = entry;
			if (line.color !== before?.color) adornment.Color3 = line.color;
			entry.line = line;
			if (line.from === before?.from && line.to === before.to) continue;
			const offset = line.to.sub(line.from);
			// A line that is vertical needs another axis to count as up.
			adornment.CFrame = CFrame.lookAt(
				line.from,
				line.to,
				math.abs(offset.Unit.Y) > 0.999 ? Vector3.xAxis : Vector3.yAxis,
			);
			adornment.Length = offset.Magnitude;
		}
	}

	private createAdornment(): LineHandleAdornment {
		const adornment = new Instance("LineHandleAdornment");
		[adornment.Adornee, adornment.Thickness, adornment.AlwaysOnTop, adornment.ZIndex] = [
			this.adornee,
			THICKNESS,
			true,
			0,
		];
		adornment.Parent = this.parent;
		return adornment;
	}
}
