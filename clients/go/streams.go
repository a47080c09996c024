package dicehall

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	dicehallv1 "dicehall/v1"
)

const (
	defaultHeartbeat = 10 * time.Second
	feedHeartbeat    = 10 * time.Second // An idle feed repeats its cursor at least this often.
)

// Watch yields a game at once and after each change, to its end, with every event exactly once.
// The first message must come within the timeout. After that it resumes through any outage.
// An error is the last thing that it yields.
//
// If the request sets Presence, a change in who is online may come as a message with no Game, and
// a deadline that an outage has moved comes as a Game with no events.
//
// If it sets Signals, each comes as a message with no Game. The watch then goes on for five minutes
// after the game's end, and yields the game again when NextGameId is set.
func (c *Client) Watch(
	ctx context.Context, request *dicehallv1.WatchGameRequest,
) iter.Seq2[*dicehallv1.WatchGameResponse, error] {
	return func(yield func(*dicehallv1.WatchGameResponse, error) bool) {
		request, uid, nextGameID := clone(request), "", ""
		request.Compact = false // Every update has the whole game.
		request.Heartbeat = cmp.Or(request.Heartbeat, durationpb.New(defaultHeartbeat))
		heartbeat := request.Heartbeat.AsDuration()
		var presence *dicehallv1.Presence
		var state *dicehallv1.GameState
		finished := func() bool { return state.GetStatus() == dicehallv1.GameStatus_GAME_STATUS_FINISHED }
		for reply, failure := range follow(ctx, c.conn, dicehallv1.GameServiceClient.WatchGame, request, heartbeat, finished) {
			game := reply.GetGame()
			if uid != "" && failure != nil && failure.Reason == dicehallv1.ErrorReason_ERROR_REASON_VERSION_AHEAD {
				// A younger game may have taken the id. If that cannot be told, the failure stands.
				now, _ := c.GetGame(ctx, &dicehallv1.GetGameRequest{GameId: request.GameId})
				game = now.GetGame()
			}
			if uid != "" && game != nil && game.Uid != uid {
				failure = replaced(request.GameId)
			}
			if failure != nil {
				yield(nil, failure)
				return
			}
			changed := reply.Presence != nil && !proto.Equal(reply.Presence, presence)
			if changed {
				presence = clone(reply.Presence)
			}
			later := presence != nil && !proto.Equal(game.GetState(), state)
			isNews := len(reply.Events) > 0 || later || game.GetNextGameId() != nextGameID
			if game == nil || uid != "" && !isNews {
				// A heartbeat, a signal, a presence message, or the opening message of a resumed stream.
				reply.Game = nil
				if (changed || reply.Signal != nil) && !yield(reply, nil) {
					return
				}
				continue
			}
			uid, request.AfterVersion = game.GetUid(), proto.Int32(game.GetState().GetVersion())
			state, nextGameID = clone(game.GetState()), game.GetNextGameId()
			if !yield(reply, nil) || finished() && !request.Signals {
				return
			}
		}
	}
}

// Feed yields all games' notices, without end. Deal with a message's notices, of which there may
// be none, and then store its cursor. It starts, resumes and fails as [Client.Watch] does.
func (c *Client) Feed(
	ctx context.Context, request *dicehallv1.WatchFeedRequest,
) iter.Seq2[*dicehallv1.WatchFeedResponse, error] {
	return func(yield func(*dicehallv1.WatchFeedResponse, error) bool) {
		request, never := clone(request), func() bool { return false }
		for reply, failure := range follow(ctx, c.conn, dicehallv1.GameServiceClient.WatchFeed, request, feedHeartbeat, never) {
			if failure != nil {
				yield(nil, failure)
				return
			}
			request.Start = &dicehallv1.WatchFeedRequest_Cursor{Cursor: reply.Cursor}
			request.FeedId = reply.FeedId
			reply.Cursor += "." + reply.FeedId
			if !yield(reply, nil) {
				return
			}
		}
	}
}

func replaced(gameID string) *Error {
	failure := newError(codes.NotFound, fmt.Sprintf("Game %q is gone, and another game now has its id", gameID))
	failure.Reason = dicehallv1.ErrorReason_ERROR_REASON_GAME_NOT_FOUND
	return failure
}
