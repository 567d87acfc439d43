// Teams, spawning and leaving in the headless world.
import { Players, StarterGui, StarterPlayer, Teams, Workspace } from "@rbxts/services";
import { same } from "../support/assert";
import { headless, host } from "../support/host";
import { createLog } from "../support/script";

function createTeam(name: string, color: BrickColor) {
	const team = new Instance("Team", Teams);
	[team.Name, team.TeamColor] = [name, color];
	return team;
}

export = () => {
	afterEach(() => Teams.ClearAllChildren());

	it("puts each new player on the smallest team that is AutoAssignable", () => {
		createTeam("Judges", BrickColor.Black()).AutoAssignable = false;
		createTeam("Red", BrickColor.Red());
		createTeam("Blue", BrickColor.Blue());
		same(
			[1, 2, 3].map(() => tostring(headless.addPlayer().Team)),
			["Red", "Blue", "Red"],
		);
	});

	it("keeps Team, TeamColor and Neutral in step", () => {
		const log = createLog();
		const player = headless.addPlayer();
		const [red, blue] = [createTeam("Red", BrickColor.Red()), createTeam("Blue", BrickColor.Blue())];
		red.PlayerAdded.Connect(() => log.add("joined"));
		red.PlayerRemoved.Connect(() => log.add("left"));
		player.Team = red;
		same([player.TeamColor === red.TeamColor, player.Neutral], [true, false]);
		player.TeamColor = blue.TeamColor;
		same([player.Team === blue, log.take()], [true, "joined left"]);
		player.Neutral = true;
		same(blue.GetPlayers(), []);
		player.Team = red;
		red.Destroy();
		same([player.Neutral, player.Team], [true]);
	});

	it("spawns a player only where its team may", () => {
		const spawns = [createTeam("Red", BrickColor.Red()), createTeam("Blue", BrickColor.Blue())].map((team, index) => {
			const spawn = new Instance("SpawnLocation", Workspace);
			[spawn.Neutral, spawn.TeamColor, spawn.Position] = [false, team.TeamColor, new Vector3(50 + 50 * index, 0, 0)];
			return spawn;
		});
		const players = [headless.addPlayer(), headless.addPlayer()];
		players[1].RespawnLocation = spawns[0];
		players[1].LoadCharacterAsync();
		same(
			players.map(({ Character }) => Character!.GetPivot().X),
			[50, 100],
		);
	});

	it("gives a character the settings of StarterPlayer", () => {
		assert(StarterPlayer.FindFirstChildOfClass("StarterCharacterScripts"));
		[StarterPlayer.CharacterWalkSpeed, StarterPlayer.CharacterJumpPower] = [30, 100];
		const humanoid = headless.addPlayer().Character!.FindFirstChildOfClass("Humanoid")!;
		[StarterPlayer.CharacterWalkSpeed, StarterPlayer.CharacterJumpPower] = [16, 50];
		same([humanoid.WalkSpeed, humanoid.JumpPower], [30, 100]);
	});

	it("copies StarterGear and StarterGui at each spawn, but only once a gui that does not reset", () => {
		new Instance("ScreenGui", StarterGui).ResetOnSpawn = false;
		new Instance("ScreenGui", StarterGui);
		const player = headless.addPlayer();
		const playerGui = player.FindFirstChild("PlayerGui")!;
		const [kept, reset] = playerGui.GetChildren();
		new Instance("Tool", player.FindFirstChild("StarterGear"));
		player.LoadCharacterAsync();
		StarterGui.ClearAllChildren();
		same([playerGui.GetChildren().size(), kept.Parent, reset.Parent], [2, playerGui]);
		assert(player.FindFirstChild("Backpack")!.FindFirstChild("Tool"));
	});

	it("runs deferred handlers of PlayerRemoving before the player and its character go", () => {
		host.deferSignals(true);
		const log = createLog();
		for (const leave of [headless.removePlayer, (player: Player) => player.Kick()]) {
			Players.PlayerRemoving.Once((player) => log.add(`${player.Parent} ${player.Character}`));
			leave(headless.addPlayer("Tester"));
			task.wait();
			same([log.take(), Players.GetPlayers()], ["Players Tester", []]);
		}
	});
};
