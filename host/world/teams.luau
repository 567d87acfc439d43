-- Teams, and the three properties of a Player that say which one it is on.
local colors = require("../datatypes/colors")
local game = require("../engine/game")
local instance = require("../engine/instance")
local tree = require("../engine/tree")

type Record = instance.Record

local NO_COLOR = colors.BrickColor.new("White")

local teams = {}

local function allTeams(): { Record }
	return tree.findAll(game.service("Teams"), "Team")
end

local function playersOf(team: Record): { Player }
	local found = {}
	for _, player in game.service("Players").children do
		table.insert(found, if player.team == team then player.object else nil)
	end
	return found
end

-- A Neutral player keeps its Team property, but does not count as being on that team.
local function updateMembership(player: Record)
	local old = player.team
	local team = if player.parent and not instance.get(player, "Neutral")
		then instance.getRecord(player, "Team")
		else nil
	if team ~= old then
		player.team = team
		if old then
			instance.fire(old, "PlayerRemoved", player.object)
		end
		if team then
			instance.fire(team, "PlayerAdded", player.object)
		end
	end
end

-- All three are stored before any signal fires, so that an immediate handler finds them in agreement.
local function setTeam(player: Record, team: Record?, color: BrickColor?)
	local changed = {}
	local function store(key: string, value: unknown)
		table.insert(changed, if instance.get(player, key) ~= value then key else nil)
		player.values[key] = value
	end
	store("Team", team and team.object)
	store("TeamColor", if team then instance.get(team, "TeamColor") else color or NO_COLOR)
	store("Neutral", team == nil)
	updateMembership(player)
	for _, key in changed do
		instance.fireChanged(player, key)
	end
end

-- Puts a new player on the AutoAssignable team that has the fewest.
function teams.assign(player: Record)
	local smallest = nil
	for _, team in allTeams() do
		if instance.get(team, "AutoAssignable") and (not smallest or #playersOf(team) < #playersOf(smallest)) then
			smallest = team
		end
	end
	setTeam(player, smallest)
end

instance.define("Player", {
	defaults = { Neutral = true, TeamColor = NO_COLOR },
	setters = {
		Team = function(player: Record, team: Team?)
			setTeam(player, team and instance.recordOf(team))
		end,
		TeamColor = function(player: Record, color: BrickColor)
			for _, team in allTeams() do
				if instance.get(team, "TeamColor") == color then
					return setTeam(player, team)
				end
			end
			setTeam(player, nil, color)
		end,
	},
	onMoved = updateMembership,
	onChanged = updateMembership,
})

local function updatePlayers(team: Record)
	for _, player in playersOf(team) do
		setTeam(instance.recordOf(player), if team.parent == game.service("Teams") then team else nil)
	end
end

instance.define("Team", {
	events = { "PlayerAdded", "PlayerRemoved" },
	methods = { GetPlayers = playersOf },
	onMoved = updatePlayers,
	onChanged = updatePlayers,
})

instance.define("Teams", {
	methods = {
		GetTeams = function(): { Team }
			return tree.objectsOf(allTeams())
		end,
	},
})

return teams
