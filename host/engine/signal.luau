-- Events, deferred or immediate, with a count of the connections that are open.
local errors = require("./errors")
local kinds = require("./kinds")
local threads = require("./threads")

local task = threads.task

type Handler = (...unknown) -> ()
type Connection = {
	Connected: boolean,
	signal: Signal,
	handler: Handler,
	isDropped: boolean,
	owner: threads.Owner | false,
}
-- `inertName` names an event that the headless world never fires.
export type Signal = { connections: { Connection }, inertName: string | false }

local signals = { areDeferred = true, open = 0, connectedInertEvents = {} :: { [string]: true } }

local function close(connection: Connection)
	if connection.Connected then
		local connections = connection.signal.connections
		connection.Connected = false
		signals.open -= 1
		table.remove(connections, table.find(connections, connection))
		if connection.owner then
			connection.owner.connections[connection] = nil
		end
	end
end

local function disconnect(connection: Connection)
	connection.isDropped = true
	close(connection)
end

local CONNECTION = kinds.define("RBXScriptConnection", nil, { Disconnect = disconnect })
local methods = {}
local SIGNAL = kinds.define("RBXScriptSignal", nil, methods)

function methods.Connect(signal: Signal, handler: Handler): Connection
	if type(handler) ~= "function" then
		errors.raise("Connect needs a function, and a colon")
	end
	local owner = threads.owners[coroutine.running()] or false
	local connection = { Connected = true, signal = signal, handler = handler, isDropped = false, owner = owner }
	if owner then
		owner.connections[connection] = true
	end
	if signal.inertName then
		signals.connectedInertEvents[signal.inertName] = true
	end
	signals.open += 1
	table.insert(signal.connections, connection)
	return setmetatable(connection, CONNECTION)
end

function methods.Once(signal: Signal, handler: Handler): Connection
	local connection
	connection = methods.Connect(signal, function(...)
		disconnect(connection)
		handler(...)
	end)
	return connection
end

function methods.Wait(signal: Signal): ...unknown
	local thread = coroutine.running()
	methods.Once(signal, function(...)
		if coroutine.status(thread) == "suspended" then
			task.spawn(thread, ...)
		end
	end)
	return coroutine.yield()
end

methods.ConnectParallel = errors.refused("ConnectParallel")

function signals.new(inertName: string?): Signal
	return setmetatable({ connections = {}, inertName = inertName or false }, SIGNAL)
end

local function call(connection: Connection, ...: unknown)
	if not connection.isDropped then
		connection.handler(...)
	end
end

function signals.fire(signal: Signal?, ...: unknown)
	if signal and #signal.connections > 0 then
		local start = if signals.areDeferred then task.defer else task.spawn
		for _, connection in table.clone(signal.connections) do
			start(threads.create(call, connection.owner or nil), connection, ...)
		end
	end
end

-- Unlike Disconnect, this lets calls that are already deferred go ahead.
function signals.destroy(signal: Signal)
	for _, connection in table.clone(signal.connections) do
		close(connection)
	end
end

return signals
