// The guard that is drawn in guard.json. Only its attack needs code.
import canopy from "@rbxts/canopy";
import file from "./guard.json";

const bt = canopy.typed<{ target?: Model }, Model>();

export const drawnGuard = bt.load(file, {
	Strike: (props) => {
		const damage = props.number("damage");
		return bt.call(({ target }) => target?.FindFirstChildOfClass("Humanoid")?.TakeDamage(damage));
	},
});
