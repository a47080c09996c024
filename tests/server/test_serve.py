from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from dicehall import v1
from dicehall_server.errors import Reason
from dicehall_server.transport.errors import CODES
from tests.server.api import Api, refused


def test_reflection_describes_the_service(service):
    database = ProtoReflectionDescriptorDatabase(service.channel)
    assert "dicehall.v1.GameService" in database.get_services()
    assert database.FindFileContainingSymbol("dicehall.v1.Game").name == "dicehall/v1/game.proto"


def test_a_stop_sends_watchers_elsewhere_and_exits_cleanly(start_replica):
    api = Api(start_replica())
    health = health_pb2_grpc.HealthStub(api.replica.channel).Watch(health_pb2.HealthCheckRequest())
    watch = api.watch(api.create())
    next(watch)
    assert next(health).status == health_pb2.HealthCheckResponse.SERVING
    assert api.replica.stop() == 0
    assert next(health).status == health_pb2.HealthCheckResponse.NOT_SERVING
    with refused("SHUTTING_DOWN"):
        next(watch)
    assert "Traceback" not in api.replica.log()


def test_a_redis_that_is_allowed_to_lose_games_gets_a_warning(start_redis, start_replica):
    redis = start_redis("--maxmemory-policy", "allkeys-lru", "--appendonly", "no")
    log = start_replica("--allow-data-loss", redis=redis).log()
    assert "noeviction" in log
    assert "appendonly" in log


def test_the_protos_list_every_reason_and_each_has_a_code():
    listed = {
        value.name.removeprefix("ERROR_REASON_") for value in v1.ErrorReason.DESCRIPTOR.values
    }
    assert listed - {"UNSPECIFIED"} == {reason.name for reason in Reason}
    assert set(CODES) == set(Reason)
