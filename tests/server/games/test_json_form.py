"""The quick JSON is `json_format`'s, for every message of the contract and every type of field."""

import json
import random

import pytest
from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory
from google.protobuf.descriptor import FieldDescriptor as Field

from dicehall import v1
from dicehall.v1 import game_service_pb2
from dicehall_server.convert.json_form import from_json, to_json
from dicehall_server.convert.updates import embedded

TEXTS = ["", "a", '"\\\0\x7f', "é🎲\u2028", "x" * 200]
NUMBERS = [0, 1, 2, 127, 128, 2**31 - 1]
JUNK = [
    None,
    True,
    0,
    -1,
    2**31,
    2**40,
    1.0,
    1.5,
    "",
    "1",
    "\ud800",
    [],
    [None],
    [[]],
    {},
    {"x": 1},
]


def message_with_every_type():
    """What the contract may gain: each type, alone and repeated, and numbers far above 15."""
    file = descriptor_pb2.FileDescriptorProto(name="later.proto", syntax="proto3")
    kinds = set(range(1, 19)) - {Field.TYPE_GROUP, Field.TYPE_MESSAGE, Field.TYPE_ENUM}
    for kind in sorted(kinds):
        message = file.message_type.add(name=f"Later{kind}")
        message.field.add(name="first_text", number=1, type=Field.TYPE_STRING)
        message.field.add(name="one", number=16, type=kind)
        message.field.add(name="many", number=3000, type=kind, label=3)
    pool = descriptor_pool.DescriptorPool()
    return pool.AddSerializedFile(file.SerializeToString()).message_types_by_name.values()


def contract_messages(file=game_service_pb2.DESCRIPTOR):
    found = set(file.message_types_by_name.values())
    for imported in file.dependencies:
        found |= contract_messages(imported) if imported.package == file.package else set()
    return found


DESCRIPTORS = sorted([*contract_messages(), *message_with_every_type()], key=lambda each: each.name)
every_message = pytest.mark.parametrize(
    "kind", [*map(message_factory.GetMessageClass, DESCRIPTORS)], ids=[d.name for d in DESCRIPTORS]
)


def scalar(field, chance):
    if field.type in (Field.TYPE_STRING, Field.TYPE_BYTES):
        text = chance.choice(TEXTS)
        return text if field.type == Field.TYPE_STRING else text.encode()
    if field.cpp_type in (Field.CPPTYPE_FLOAT, Field.CPPTYPE_DOUBLE):
        return chance.random()
    if field.type == Field.TYPE_BOOL:
        return chance.random() < 0.7
    is_signed = field.cpp_type not in (Field.CPPTYPE_UINT32, Field.CPPTYPE_UINT64)
    return chance.choice(NUMBERS) * (-1 if is_signed and chance.random() < 0.2 else 1)


def filled(message, chance):
    message.SetInParent()
    if hasattr(message, "FromNanoseconds"):
        message.FromNanoseconds(chance.choice([0, 10**18, 10**18 + 7 * 10**6, 1234567]))
    elif hasattr(message, "paths"):
        message.paths.append("a_b")
    else:
        for field in message.DESCRIPTOR.fields:
            if chance.random() < 0.5:
                fill_field(message, field, chance)
    return message


def fill_field(message, field, chance):
    held = getattr(message, field.name)
    if field.message_type and field.message_type.GetOptions().map_entry:
        held.update({chance.choice(TEXTS): chance.choice(TEXTS) for _ in range(2)})
    elif hasattr(held, "add"):
        for _ in range(2):
            filled(held.add(), chance)
    elif hasattr(held, "extend"):
        held.extend(scalar(field, chance) for _ in range(3))
    elif field.message_type:
        filled(held, chance)
    else:
        setattr(message, field.name, scalar(field, chance))


def spoiled(fields, chance):
    """The same JSON with one value replaced, or one name added, at any depth."""
    fields = inner = json.loads(json.dumps(fields))
    while inner:
        key = chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        if not isinstance(inner[key], dict | list) or not inner[key] or chance.random() < 0.3:
            inner[key] = chance.choice(JUNK)
            return fields
        inner = inner[key]
    return {"unknown": 1}


def outcome(parse):
    try:
        return parse()
    except (json_format.ParseError, TypeError, ValueError, SystemError, FutureWarning) as error:
        return type(error), str(error)


@every_message
def test_it_writes_and_reads_what_the_library_does(kind):
    chance = random.Random(kind.DESCRIPTOR.name)
    for _ in range(25):
        message = filled(kind(), chance)
        fields = json_format.MessageToDict(message)
        assert json.loads(to_json(kind, message.SerializeToString())) == fields
        by_own_names = json_format.MessageToDict(message, preserving_proto_field_name=True)
        assert from_json(kind, fields) == from_json(kind, by_own_names) == message

        bad = spoiled(fields, chance)
        assert outcome(lambda bad=bad: from_json(kind, bad)) == outcome(
            lambda bad=bad: json_format.ParseDict(bad, kind())
        )


def test_two_fields_of_one_oneof_are_refused():
    with pytest.raises(json_format.ParseError, match="oneof"):
        from_json(v1.ActRequest, {"seat": 0, "onTurn": True})


@pytest.mark.parametrize("size", [0, 127, 128, 20_000])
def test_a_field_with_a_high_number_is_embedded(size):
    [later] = [each for each in DESCRIPTORS if each.name == f"Later{Field.TYPE_BYTES}"]
    message = message_factory.GetMessageClass(later)(one=b"x" * size, many=[b"y" * size])
    joined = embedded(16, message.one) + embedded(3000, message.many[0])
    assert type(message).FromString(joined) == message
