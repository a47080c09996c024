// The service's methods that a browser calls. Types only.

/** @import * as v1 from "dicehall/v1" */

/**
 * @typedef {object} Calls Each method's request and reply.
 * @property {[v1.CreateGameRequestJson, v1.CreateGameResponseJson]} CreateGame
 * @property {[v1.GetGameRequestJson, v1.GetGameResponseJson]} GetGame
 * @property {[v1.ActRequestJson, v1.ActResponseJson]} Act
 * @property {[v1.JoinGameRequestJson, v1.JoinGameResponseJson]} JoinGame
 * @property {[v1.StartGameRequestJson, v1.StartGameResponseJson]} StartGame
 * @property {[v1.RematchRequestJson, v1.RematchResponseJson]} Rematch
 * @property {[v1.SendSignalRequestJson, v1.SendSignalResponseJson]} SendSignal
 * @property {[v1.WatchGameRequestJson, v1.WatchGameResponseJson]} WatchGame
 * @property {[v1.ListEventsRequestJson, v1.ListEventsResponseJson]} ListEvents
 * @property {[v1.ExportGameRequestJson, v1.ExportGameResponseJson]} ExportGame
 * @property {[v1.ImportGameRequestJson, v1.ImportGameResponseJson]} ImportGame
 * @property {[v1.AnalyzeGameRequestJson, v1.AnalyzeGameResponseJson]} AnalyzeGame
 * @property {[v1.ListGamesRequestJson, v1.ListGamesResponseJson]} ListGames
 * @property {[v1.ListOutagesRequestJson, v1.ListOutagesResponseJson]} ListOutages
 * @property {[v1.GetOverviewRequestJson, v1.GetOverviewResponseJson]} GetOverview
 * @property {[v1.GetWebhookStatusRequestJson, v1.GetWebhookStatusResponseJson]} GetWebhookStatus
 * @property {[v1.RetryWebhooksRequestJson, v1.RetryWebhooksResponseJson]} RetryWebhooks
 * @property {[v1.CancelGameRequestJson, v1.CancelGameResponseJson]} CancelGame
 */

export {};
