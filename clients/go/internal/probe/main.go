// Probe is how tests/languages/test_clients.py drives the client.
package main

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"dicehall"
	dicehallv1 "dicehall/v1"
)

var commands = map[string]func(context.Context, *dicehall.Client, string) error{
	"play": play, "hint": hint, "watch": watch, "feed": feed, "cursor": cursor,
	"presence": presence, "analyze": analyze, "join": join, "wave": wave, "signals": signals,
}

func main() {
	if len(os.Args) != 3 || commands[os.Args[1]] == nil {
		log.Fatal("usage: probe COMMAND ARGUMENT, as in tests/languages/programs.py")
	}
	client := must(dicehall.NewClient(os.Getenv("DICEHALL_SERVER"), dicehall.Options{
		Token:   os.Getenv("DICEHALL_TOKEN"),
		Timeout: seconds("DICEHALL_TIMEOUT"),
		TLS:     tlsConfig(),
	}))
	defer client.Close()

	err := commands[os.Args[1]](context.Background(), client, os.Args[2])
	var failure *dicehall.Error
	if errors.As(err, &failure) {
		fmt.Printf("error %s %d", strings.TrimPrefix(failure.Reason.String(), "ERROR_REASON_"), failure.Code)
		for _, key := range slices.Sorted(maps.Keys(failure.Metadata)) {
			fmt.Printf(" %s=%s", key, failure.Metadata[key])
		}
		fmt.Println()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, client *dicehall.Client, gameID string) error {
	got, err := client.GetGame(ctx, &dicehallv1.GetGameRequest{GameId: gameID})
	if err != nil {
		return err
	}
	cue()
	played, err := client.Play(ctx, got.Game, got.Game.State.LegalActions[0])
	if err != nil {
		return err
	}
	fmt.Println(played.Game.State.Version, played.Replayed)
	return nil
}

func cue() {
	fmt.Println("ready")
	must(bufio.NewReader(os.Stdin).ReadString('\n'))
}

func join(ctx context.Context, client *dicehall.Client, gameID string) error {
	must(client.GetGame(ctx, &dicehallv1.GetGameRequest{GameId: gameID}))
	cue()
	joined, err := client.JoinGame(ctx, &dicehallv1.JoinGameRequest{GameId: gameID})
	if err != nil {
		return err
	}
	fmt.Println(joined.Seat, joined.SeatToken, joined.Replayed)
	return nil
}

func wave(ctx context.Context, client *dicehall.Client, gameID string) error {
	_, err := client.SendSignal(ctx, &dicehallv1.SendSignalRequest{GameId: gameID, Code: "wave"})
	return err
}

func signals(ctx context.Context, client *dicehall.Client, gameID string) error {
	request := &dicehallv1.WatchGameRequest{GameId: gameID, Signals: true, Compact: true}
	for update, err := range client.Watch(ctx, request) {
		switch {
		case err != nil:
			return err
		case update.Signal != nil:
			fmt.Println(update.Signal.Seat, update.Signal.Code)
		default:
			fmt.Printf("%d [%s]\n", update.Game.State.Version, update.Game.NextGameId)
		}
	}
	return nil
}

func hint(ctx context.Context, client *dicehall.Client, gameID string) error {
	reply, err := client.SuggestActions(ctx, &dicehallv1.SuggestActionsRequest{GameId: gameID})
	if err != nil {
		return err
	}
	fmt.Println(reply.Version, len(reply.Suggestions))
	return nil
}

func analyze(ctx context.Context, client *dicehall.Client, gameID string) error {
	parts, err := client.AnalyzeGame(ctx, &dicehallv1.AnalyzeGameRequest{GameId: gameID})
	for err == nil {
		var part *dicehallv1.AnalyzeGameResponse
		if part, err = parts.Recv(); err == nil {
			fmt.Println(len(part.Rolls), len(part.Summary))
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func watch(ctx context.Context, client *dicehall.Client, gameID string) error {
	request := &dicehallv1.WatchGameRequest{GameId: gameID, AfterVersion: new(int32)}
	if heartbeat := seconds("DICEHALL_HEARTBEAT"); heartbeat != 0 {
		request.Heartbeat = durationpb.New(heartbeat)
	}
	for update, err := range client.Watch(ctx, request) {
		if err != nil {
			return err
		}
		for _, event := range update.Events {
			fmt.Println(event.Version)
		}
		if len(update.Events) == 0 {
			fmt.Println("no events")
		}
		time.Sleep(seconds("DICEHALL_PAUSE"))
	}
	return nil
}

func presence(ctx context.Context, client *dicehall.Client, gameID string) error {
	for update, err := range client.Watch(ctx, &dicehallv1.WatchGameRequest{GameId: gameID, Presence: true}) {
		if err != nil {
			return err
		}
		version, online := "-", "-"
		if update.Game != nil {
			version = fmt.Sprint(update.Game.State.Version)
		}
		if update.Presence != nil {
			online = strings.ReplaceAll(fmt.Sprint(update.Presence.OnlineSeats), " ", ",")
		}
		fmt.Println(version, online)
	}
	return nil
}

func feed(ctx context.Context, client *dicehall.Client, count string) error {
	left := must(strconv.Atoi(count))
	start := &dicehallv1.WatchFeedRequest_Cursor{Cursor: os.Getenv("DICEHALL_CURSOR")}
	for batch, err := range client.Feed(ctx, &dicehallv1.WatchFeedRequest{Start: start}) {
		if err != nil {
			return err
		}
		for _, notice := range batch.Notices {
			if notice.GetResult() == nil {
				continue
			}
			fmt.Println(notice.GameId)
			if left--; left == 0 {
				return nil
			}
		}
	}
	return errors.New("the feed ended")
}

func cursor(ctx context.Context, client *dicehall.Client, count string) error {
	left := must(strconv.Atoi(count))
	start := &dicehallv1.WatchFeedRequest_Cursor{Cursor: os.Getenv("DICEHALL_CURSOR")}
	for batch, err := range client.Feed(ctx, &dicehallv1.WatchFeedRequest{Start: start}) {
		if err != nil {
			return err
		}
		fmt.Println(batch.Cursor)
		if left--; left == 0 {
			break
		}
	}
	return nil
}

func seconds(variable string) time.Duration {
	return must(time.ParseDuration(cmp.Or(os.Getenv(variable), "0") + "s"))
}

func tlsConfig() *tls.Config {
	authority := os.Getenv("DICEHALL_TLS_CA")
	if authority == "" {
		return nil
	}
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	if !config.RootCAs.AppendCertsFromPEM(must(os.ReadFile(authority))) {
		log.Fatalf("%s holds no certificate", authority)
	}
	if certificate := os.Getenv("DICEHALL_CLIENT_CERT"); certificate != "" {
		pair := must(tls.LoadX509KeyPair(certificate, os.Getenv("DICEHALL_CLIENT_KEY")))
		config.Certificates = []tls.Certificate{pair}
	}
	return config
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
