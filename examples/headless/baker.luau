--!strict
-- A baker whose errand goes on where it was, after a dialogue.
local bt = require(game:GetService("ReplicatedStorage").Canopy)
local npc = bt.npc

type Board = { well: Vector3, oven: Vector3, buckets: number, loaves: number, speaker: Model? }

local function fillBucket(board: Board)
	board.buckets += 1
end

local function takeLoaf(board: Board)
	board.loaves += 1
end

local errand = bt.steps({ npc.walkTo("well"), bt.call(fillBucket), npc.walkTo("oven"), bt.wait(2), bt.call(takeLoaf) })

return bt.priority({ npc.face("speaker"), errand })
