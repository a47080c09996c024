package dicehall

// This file makes up for a service that is older than the client, and ignores fields it does not know.

import (
	"fmt"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	dicehallv1 "dicehall/v1"
)

// A reply leaves these numbers unset when they have these values.
var defaults = map[protoreflect.Name]int64{"tokens_to_win": 4, "start_on_board": 0, "goal_bonus": 56}

// checkNothingIgnored fails if a new game lacks a rule or setting that its request has.
func checkNothingIgnored(request proto.Message, reply any) *Error {
	var game *dicehallv1.Game
	var fields []string
	switch request := request.(type) {
	case *dicehallv1.CreateGameRequest:
		game = reply.(*dicehallv1.CreateGameResponse).GetGame()
		fields = append(
			ignored(request.Rules.ProtoReflect(), game.GetRules().ProtoReflect(), "rules"),
			ignored(request.Settings.ProtoReflect(), game.GetSettings().ProtoReflect(), "settings")...)
	case *dicehallv1.ImportGameRequest:
		game = reply.(*dicehallv1.ImportGameResponse).GetGame()
		fields = ignored(request.Settings.ProtoReflect(), game.GetSettings().ProtoReflect(), "settings")
	}
	if len(fields) == 0 {
		return nil
	}
	message := fmt.Sprintf("The service is too old for %s, and made game %q without it", fields[0], game.GetId())
	failure := newError(codes.Unimplemented, message)
	failure.Metadata["field"], failure.Metadata["game_id"] = fields[0], game.GetId()
	return failure
}

// ignored compares which fields are set and not their values, which the service may round or sort.
func ignored(sent, got protoreflect.Message, path string) (names []string) {
	fields := sent.Descriptor().Fields()
	for index := range fields.Len() {
		field := fields.Get(index)
		value, name := sent.Get(field), path+"."+string(field.Name())
		switch {
		case !sent.Has(field):
		case field.Name() == "preset":
			if !followsPreset(got.Interface().(*dicehallv1.LudoRules), dicehallv1.LudoPreset(value.Enum())) {
				names = append(names, name)
			}
		case !got.Has(field):
			if !isDefault(field.Name(), value) {
				names = append(names, name)
			}
		case field.Message() != nil && field.Cardinality() != protoreflect.Repeated &&
			field.Message().FullName() != "google.protobuf.Duration":
			names = append(names, ignored(value.Message(), got.Get(field).Message(), name)...)
		}
	}
	return names
}

func isDefault(name protoreflect.Name, value protoreflect.Value) bool {
	if name == "bank" || name == "clock" {
		return proto.Size(value.Message().Interface()) == 0
	}
	number, known := defaults[name]
	return known && value.Int() == number
}

// followsPreset is needed because a reply has a preset's rules instead of its name. A request may
// override only the numbers.
func followsPreset(rules *dicehallv1.LudoRules, preset dicehallv1.LudoPreset) bool {
	classic := rules.SafeSquares && rules.NoBlocks && rules.ThreeSixesForfeit &&
		rules.BonusRollOnKill && rules.BonusRollOnAscend && (rules.OppositeSeats || rules.PlayerCount != 2)
	switch preset {
	case dicehallv1.LudoPreset_LUDO_PRESET_MASTER, dicehallv1.LudoPreset_LUDO_PRESET_QUICK:
		return classic && rules.KillToEnterHome
	case dicehallv1.LudoPreset_LUDO_PRESET_POINTS:
		return classic && rules.Points != nil
	}
	return classic
}

// fillWinnerSeats gives each outcome in a reply its WinnerSeats, which release 1 does not send.
func fillWinnerSeats(message any) {
	switch message := message.(type) {
	case *dicehallv1.Outcome:
		if message != nil && message.WinnerSeat != nil && len(message.WinnerSeats) == 0 {
			message.WinnerSeats = []int32{*message.WinnerSeat}
		}
	case interface{ GetGame() *dicehallv1.Game }:
		fillWinnerSeats(message.GetGame().GetState().GetOutcome())
	case *dicehallv1.ListGamesResponse:
		for _, game := range message.Games {
			fillWinnerSeats(game.GetState().GetOutcome())
		}
	case *dicehallv1.WatchFeedResponse:
		for _, notice := range message.Notices {
			fillWinnerSeats(notice.GetResult().GetOutcome())
		}
	}
}
