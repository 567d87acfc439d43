// Fusion: faster ticks for common shapes of tree. It is the one place that may call another node's callback.
//
// A fused tick must do exactly what the node's own does, and leave the same slots. tests/compile/fusion.spec.ts
// plays random trees both ways.
import type { Compiled } from "../../core/compiled";
import type { NodeBuilder } from "../../core/program";
import { fuseSelect } from "./select";
import { fuseSequence } from "./sequence";
import { fuseServe } from "./serve";

export function fuse(builder: NodeBuilder, plain: Compiled): Compiled {
	const { shape, children } = builder.treeNode;
	if (shape?.is === "select") return { ...plain, tick: fuseSelect(shape.slots, children) };
	if (shape?.is === "sequence") return { ...plain, tick: fuseSequence(shape, children, 1) };
	if (shape?.is === "serve") return fuseServe(builder, plain);
	return plain;
}
