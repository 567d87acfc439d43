import type { Context } from "@rbxts/canopy";

export function stun(context: Context, seconds: number): void;
