// Package dicehall is the client of Dicehall, a service that referees Ludo and Tric-Trac.
//
// A [Client] has every call of the service under its generated name, with the messages of
// package dicehall/v1. It retries each safely, and fails with an [*Error].
package dicehall

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"

	dicehallv1 "dicehall/v1"
)

const defaultTimeout = 10 * time.Second

// Options configure a [Client]. The zero value speaks plaintext and sends no token.
type Options struct {
	// Token is an API key, or one of a game's tokens.
	Token string
	// Timeout is the time for one call with all its retries. Zero stands for 10 seconds.
	Timeout time.Duration
	// TLS turns TLS on. Give it Certificates for mutual TLS.
	TLS *tls.Config
	// DialOptions follow the client's own, so they can override them.
	DialOptions []grpc.DialOption
}

// Client calls a Dicehall service. Goroutines may share one.
type Client struct {
	dicehallv1.GameServiceClient
	conn *connection
}

// NewClient returns a client of the service at a gRPC target, such as "localhost:50051".
// It connects on first use.
func NewClient(address string, options Options) (*Client, error) {
	switch {
	case address == "":
		return nil, errors.New("dicehall: address must be a host and port, such as localhost:50051")
	case options.Timeout < 0:
		return nil, fmt.Errorf("dicehall: Timeout must be positive, not %v", options.Timeout)
	case strings.ContainsFunc(options.Token, func(r rune) bool { return r < '!' || r > '~' }):
		return nil, errors.New("dicehall: Token must be printable ASCII, with no space or line break")
	}
	channel, err := grpc.NewClient(address, dialOptions(options)...)
	if err != nil {
		return nil, fmt.Errorf("dicehall: %w", err)
	}
	conn := &connection{channel, cmp.Or(options.Timeout, defaultTimeout)}
	return &Client{dicehallv1.NewGameServiceClient(conn), conn}, nil
}

// Close ends the connection. Calls and streams that are still open fail.
func (c *Client) Close() error {
	return c.conn.channel.Close()
}

// Play acts for the seat on turn in game. It quotes the game's version and uid, so a stale or
// doubled click plays nothing. Ready and Resign need a named seat: send them with Act.
func (c *Client) Play(
	ctx context.Context, game *dicehallv1.Game, actions ...*dicehallv1.Action,
) (*dicehallv1.ActResponse, error) {
	version := game.GetState().GetVersion()
	return c.Act(ctx, &dicehallv1.ActRequest{
		GameId:          game.GetId(),
		Uid:             game.GetUid(),
		ExpectedVersion: &version,
		Actor:           &dicehallv1.ActRequest_OnTurn{OnTurn: true},
		Actions:         actions,
	})
}

func dialOptions(options Options) []grpc.DialOption {
	transport := insecure.NewCredentials()
	if options.TLS != nil {
		transport = credentials.NewTLS(options.TLS)
	}
	reconnect := backoff.DefaultConfig
	reconnect.BaseDelay, reconnect.MaxDelay = 100*time.Millisecond, time.Second
	dial := []grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithDefaultServiceConfig(`{"loadBalancingConfig": [{"round_robin": {}}]}`),
		grpc.WithDisableServiceConfig(), // Or each lookup of the name also waits for a TXT record.
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: 20 * time.Second}),
		// A dead connection is dropped within half a minute, so that streams resume on a new one.
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 20 * time.Second, Timeout: 10 * time.Second}),
	}
	if options.Token != "" {
		dial = append(dial, grpc.WithPerRPCCredentials(bearer(options.Token)))
	}
	return append(dial, options.DialOptions...)
}

type bearer string

func (token bearer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer " + string(token)}, nil
}

func (bearer) RequireTransportSecurity() bool { return false }
