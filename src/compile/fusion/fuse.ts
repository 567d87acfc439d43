// Fusion: faster ticks for common shapes of tree. It is the one place that may call another node's callback.
//
// A fused tick must do exactly what the node's own does, and leave the same slots. tests/compile/fusion.spec.ts
// plays random trees both ways.
import { Compiled, replaceTick } from "../../core/compiled";
import type { NodeBuilder } from "../../core/program";
import { fuseSelect } from "./select";
import { fuseSequence } from "./sequence";
import { fuseServe } from "./serve";

export function fuse(builder: NodeBuilder, plain: Compiled): Compiled {
	const { shape, children } = builder.treeNode;
	if (shape?.is === "select") return replaceTick(plain, fuseSelect(builder, shape));
	if (shape?.is === "sequence") return replaceTick(plain, fuseSequence(builder, shape, children, 1));
	if (shape?.is === "serve") return fuseServe(builder, plain);
	return plain;
}
