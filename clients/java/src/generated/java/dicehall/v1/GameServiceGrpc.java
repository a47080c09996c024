package dicehall.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Referees games of Ludo and Tric-Trac. Any replica serves any game.
 * Credentials travel as `authorization: Bearer …`. An API key may make every call but `Rematch` and
 * `SendSignal`, which are a seat's. A spectator token may call `GetGame`, `WatchGame`, `ListEvents`,
 * `ExportGame` and `AnalyzeGame` on its own game, and a seat token may also `Act` for its seat and
 * `StartGame`. An invite token is a spectator's that may also `JoinGame`. A read key may do what a
 * spectator may on every game, and make the calls that list games, notices and outages or give the
 * service's state. With no API key, a call without credentials may do what a key would.
 * Retries: a write with a `request_id` may be repeated on any replica, and is applied once, for
 * as long as its game exists. Ids are 1 to 64 of `A-Z a-z 0-9 _ -`; use UUIDs.
 * Errors: see `ErrorReason` in errors.proto. Checks run in this order: credentials, shape, replay,
 * version, game over, turn, action type, legality.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class GameServiceGrpc {

  private GameServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "dicehall.v1.GameService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dicehall.v1.CreateGameRequest,
      dicehall.v1.CreateGameResponse> getCreateGameMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CreateGame",
      requestType = dicehall.v1.CreateGameRequest.class,
      responseType = dicehall.v1.CreateGameResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.CreateGameRequest,
      dicehall.v1.CreateGameResponse> getCreateGameMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.CreateGameRequest, dicehall.v1.CreateGameResponse> getCreateGameMethod;
    if ((getCreateGameMethod = GameServiceGrpc.getCreateGameMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getCreateGameMethod = GameServiceGrpc.getCreateGameMethod) == null) {
          GameServiceGrpc.getCreateGameMethod = getCreateGameMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.CreateGameRequest, dicehall.v1.CreateGameResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CreateGame"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.CreateGameRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.CreateGameResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("CreateGame"))
              .build();
        }
      }
    }
    return getCreateGameMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.GetGameRequest,
      dicehall.v1.GetGameResponse> getGetGameMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetGame",
      requestType = dicehall.v1.GetGameRequest.class,
      responseType = dicehall.v1.GetGameResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.GetGameRequest,
      dicehall.v1.GetGameResponse> getGetGameMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.GetGameRequest, dicehall.v1.GetGameResponse> getGetGameMethod;
    if ((getGetGameMethod = GameServiceGrpc.getGetGameMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getGetGameMethod = GameServiceGrpc.getGetGameMethod) == null) {
          GameServiceGrpc.getGetGameMethod = getGetGameMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.GetGameRequest, dicehall.v1.GetGameResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetGame"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.GetGameRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.GetGameResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("GetGame"))
              .build();
        }
      }
    }
    return getGetGameMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.ActRequest,
      dicehall.v1.ActResponse> getActMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Act",
      requestType = dicehall.v1.ActRequest.class,
      responseType = dicehall.v1.ActResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.ActRequest,
      dicehall.v1.ActResponse> getActMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.ActRequest, dicehall.v1.ActResponse> getActMethod;
    if ((getActMethod = GameServiceGrpc.getActMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getActMethod = GameServiceGrpc.getActMethod) == null) {
          GameServiceGrpc.getActMethod = getActMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.ActRequest, dicehall.v1.ActResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Act"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ActRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ActResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("Act"))
              .build();
        }
      }
    }
    return getActMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.WatchGameRequest,
      dicehall.v1.WatchGameResponse> getWatchGameMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "WatchGame",
      requestType = dicehall.v1.WatchGameRequest.class,
      responseType = dicehall.v1.WatchGameResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
  public static io.grpc.MethodDescriptor<dicehall.v1.WatchGameRequest,
      dicehall.v1.WatchGameResponse> getWatchGameMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.WatchGameRequest, dicehall.v1.WatchGameResponse> getWatchGameMethod;
    if ((getWatchGameMethod = GameServiceGrpc.getWatchGameMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getWatchGameMethod = GameServiceGrpc.getWatchGameMethod) == null) {
          GameServiceGrpc.getWatchGameMethod = getWatchGameMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.WatchGameRequest, dicehall.v1.WatchGameResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "WatchGame"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.WatchGameRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.WatchGameResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("WatchGame"))
              .build();
        }
      }
    }
    return getWatchGameMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.ListEventsRequest,
      dicehall.v1.ListEventsResponse> getListEventsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListEvents",
      requestType = dicehall.v1.ListEventsRequest.class,
      responseType = dicehall.v1.ListEventsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.ListEventsRequest,
      dicehall.v1.ListEventsResponse> getListEventsMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.ListEventsRequest, dicehall.v1.ListEventsResponse> getListEventsMethod;
    if ((getListEventsMethod = GameServiceGrpc.getListEventsMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getListEventsMethod = GameServiceGrpc.getListEventsMethod) == null) {
          GameServiceGrpc.getListEventsMethod = getListEventsMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.ListEventsRequest, dicehall.v1.ListEventsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListEvents"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ListEventsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ListEventsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("ListEvents"))
              .build();
        }
      }
    }
    return getListEventsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.ListGamesRequest,
      dicehall.v1.ListGamesResponse> getListGamesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListGames",
      requestType = dicehall.v1.ListGamesRequest.class,
      responseType = dicehall.v1.ListGamesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.ListGamesRequest,
      dicehall.v1.ListGamesResponse> getListGamesMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.ListGamesRequest, dicehall.v1.ListGamesResponse> getListGamesMethod;
    if ((getListGamesMethod = GameServiceGrpc.getListGamesMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getListGamesMethod = GameServiceGrpc.getListGamesMethod) == null) {
          GameServiceGrpc.getListGamesMethod = getListGamesMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.ListGamesRequest, dicehall.v1.ListGamesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListGames"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ListGamesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ListGamesResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("ListGames"))
              .build();
        }
      }
    }
    return getListGamesMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.WatchFeedRequest,
      dicehall.v1.WatchFeedResponse> getWatchFeedMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "WatchFeed",
      requestType = dicehall.v1.WatchFeedRequest.class,
      responseType = dicehall.v1.WatchFeedResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
  public static io.grpc.MethodDescriptor<dicehall.v1.WatchFeedRequest,
      dicehall.v1.WatchFeedResponse> getWatchFeedMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.WatchFeedRequest, dicehall.v1.WatchFeedResponse> getWatchFeedMethod;
    if ((getWatchFeedMethod = GameServiceGrpc.getWatchFeedMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getWatchFeedMethod = GameServiceGrpc.getWatchFeedMethod) == null) {
          GameServiceGrpc.getWatchFeedMethod = getWatchFeedMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.WatchFeedRequest, dicehall.v1.WatchFeedResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "WatchFeed"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.WatchFeedRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.WatchFeedResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("WatchFeed"))
              .build();
        }
      }
    }
    return getWatchFeedMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.ListNoticesRequest,
      dicehall.v1.ListNoticesResponse> getListNoticesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListNotices",
      requestType = dicehall.v1.ListNoticesRequest.class,
      responseType = dicehall.v1.ListNoticesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.ListNoticesRequest,
      dicehall.v1.ListNoticesResponse> getListNoticesMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.ListNoticesRequest, dicehall.v1.ListNoticesResponse> getListNoticesMethod;
    if ((getListNoticesMethod = GameServiceGrpc.getListNoticesMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getListNoticesMethod = GameServiceGrpc.getListNoticesMethod) == null) {
          GameServiceGrpc.getListNoticesMethod = getListNoticesMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.ListNoticesRequest, dicehall.v1.ListNoticesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListNotices"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ListNoticesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ListNoticesResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("ListNotices"))
              .build();
        }
      }
    }
    return getListNoticesMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.GetWebhookStatusRequest,
      dicehall.v1.GetWebhookStatusResponse> getGetWebhookStatusMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetWebhookStatus",
      requestType = dicehall.v1.GetWebhookStatusRequest.class,
      responseType = dicehall.v1.GetWebhookStatusResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.GetWebhookStatusRequest,
      dicehall.v1.GetWebhookStatusResponse> getGetWebhookStatusMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.GetWebhookStatusRequest, dicehall.v1.GetWebhookStatusResponse> getGetWebhookStatusMethod;
    if ((getGetWebhookStatusMethod = GameServiceGrpc.getGetWebhookStatusMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getGetWebhookStatusMethod = GameServiceGrpc.getGetWebhookStatusMethod) == null) {
          GameServiceGrpc.getGetWebhookStatusMethod = getGetWebhookStatusMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.GetWebhookStatusRequest, dicehall.v1.GetWebhookStatusResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetWebhookStatus"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.GetWebhookStatusRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.GetWebhookStatusResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("GetWebhookStatus"))
              .build();
        }
      }
    }
    return getGetWebhookStatusMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.RetryWebhooksRequest,
      dicehall.v1.RetryWebhooksResponse> getRetryWebhooksMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "RetryWebhooks",
      requestType = dicehall.v1.RetryWebhooksRequest.class,
      responseType = dicehall.v1.RetryWebhooksResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.RetryWebhooksRequest,
      dicehall.v1.RetryWebhooksResponse> getRetryWebhooksMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.RetryWebhooksRequest, dicehall.v1.RetryWebhooksResponse> getRetryWebhooksMethod;
    if ((getRetryWebhooksMethod = GameServiceGrpc.getRetryWebhooksMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getRetryWebhooksMethod = GameServiceGrpc.getRetryWebhooksMethod) == null) {
          GameServiceGrpc.getRetryWebhooksMethod = getRetryWebhooksMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.RetryWebhooksRequest, dicehall.v1.RetryWebhooksResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "RetryWebhooks"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.RetryWebhooksRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.RetryWebhooksResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("RetryWebhooks"))
              .build();
        }
      }
    }
    return getRetryWebhooksMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.GetOverviewRequest,
      dicehall.v1.GetOverviewResponse> getGetOverviewMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetOverview",
      requestType = dicehall.v1.GetOverviewRequest.class,
      responseType = dicehall.v1.GetOverviewResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.GetOverviewRequest,
      dicehall.v1.GetOverviewResponse> getGetOverviewMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.GetOverviewRequest, dicehall.v1.GetOverviewResponse> getGetOverviewMethod;
    if ((getGetOverviewMethod = GameServiceGrpc.getGetOverviewMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getGetOverviewMethod = GameServiceGrpc.getGetOverviewMethod) == null) {
          GameServiceGrpc.getGetOverviewMethod = getGetOverviewMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.GetOverviewRequest, dicehall.v1.GetOverviewResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetOverview"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.GetOverviewRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.GetOverviewResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("GetOverview"))
              .build();
        }
      }
    }
    return getGetOverviewMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.ListOutagesRequest,
      dicehall.v1.ListOutagesResponse> getListOutagesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListOutages",
      requestType = dicehall.v1.ListOutagesRequest.class,
      responseType = dicehall.v1.ListOutagesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.ListOutagesRequest,
      dicehall.v1.ListOutagesResponse> getListOutagesMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.ListOutagesRequest, dicehall.v1.ListOutagesResponse> getListOutagesMethod;
    if ((getListOutagesMethod = GameServiceGrpc.getListOutagesMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getListOutagesMethod = GameServiceGrpc.getListOutagesMethod) == null) {
          GameServiceGrpc.getListOutagesMethod = getListOutagesMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.ListOutagesRequest, dicehall.v1.ListOutagesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListOutages"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ListOutagesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ListOutagesResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("ListOutages"))
              .build();
        }
      }
    }
    return getListOutagesMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.GetTokensRequest,
      dicehall.v1.GetTokensResponse> getGetTokensMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetTokens",
      requestType = dicehall.v1.GetTokensRequest.class,
      responseType = dicehall.v1.GetTokensResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.GetTokensRequest,
      dicehall.v1.GetTokensResponse> getGetTokensMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.GetTokensRequest, dicehall.v1.GetTokensResponse> getGetTokensMethod;
    if ((getGetTokensMethod = GameServiceGrpc.getGetTokensMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getGetTokensMethod = GameServiceGrpc.getGetTokensMethod) == null) {
          GameServiceGrpc.getGetTokensMethod = getGetTokensMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.GetTokensRequest, dicehall.v1.GetTokensResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetTokens"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.GetTokensRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.GetTokensResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("GetTokens"))
              .build();
        }
      }
    }
    return getGetTokensMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.UpdateSeatRequest,
      dicehall.v1.UpdateSeatResponse> getUpdateSeatMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "UpdateSeat",
      requestType = dicehall.v1.UpdateSeatRequest.class,
      responseType = dicehall.v1.UpdateSeatResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.UpdateSeatRequest,
      dicehall.v1.UpdateSeatResponse> getUpdateSeatMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.UpdateSeatRequest, dicehall.v1.UpdateSeatResponse> getUpdateSeatMethod;
    if ((getUpdateSeatMethod = GameServiceGrpc.getUpdateSeatMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getUpdateSeatMethod = GameServiceGrpc.getUpdateSeatMethod) == null) {
          GameServiceGrpc.getUpdateSeatMethod = getUpdateSeatMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.UpdateSeatRequest, dicehall.v1.UpdateSeatResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "UpdateSeat"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.UpdateSeatRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.UpdateSeatResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("UpdateSeat"))
              .build();
        }
      }
    }
    return getUpdateSeatMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.JoinGameRequest,
      dicehall.v1.JoinGameResponse> getJoinGameMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "JoinGame",
      requestType = dicehall.v1.JoinGameRequest.class,
      responseType = dicehall.v1.JoinGameResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.JoinGameRequest,
      dicehall.v1.JoinGameResponse> getJoinGameMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.JoinGameRequest, dicehall.v1.JoinGameResponse> getJoinGameMethod;
    if ((getJoinGameMethod = GameServiceGrpc.getJoinGameMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getJoinGameMethod = GameServiceGrpc.getJoinGameMethod) == null) {
          GameServiceGrpc.getJoinGameMethod = getJoinGameMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.JoinGameRequest, dicehall.v1.JoinGameResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "JoinGame"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.JoinGameRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.JoinGameResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("JoinGame"))
              .build();
        }
      }
    }
    return getJoinGameMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.StartGameRequest,
      dicehall.v1.StartGameResponse> getStartGameMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StartGame",
      requestType = dicehall.v1.StartGameRequest.class,
      responseType = dicehall.v1.StartGameResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.StartGameRequest,
      dicehall.v1.StartGameResponse> getStartGameMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.StartGameRequest, dicehall.v1.StartGameResponse> getStartGameMethod;
    if ((getStartGameMethod = GameServiceGrpc.getStartGameMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getStartGameMethod = GameServiceGrpc.getStartGameMethod) == null) {
          GameServiceGrpc.getStartGameMethod = getStartGameMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.StartGameRequest, dicehall.v1.StartGameResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StartGame"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.StartGameRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.StartGameResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("StartGame"))
              .build();
        }
      }
    }
    return getStartGameMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.RematchRequest,
      dicehall.v1.RematchResponse> getRematchMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Rematch",
      requestType = dicehall.v1.RematchRequest.class,
      responseType = dicehall.v1.RematchResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.RematchRequest,
      dicehall.v1.RematchResponse> getRematchMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.RematchRequest, dicehall.v1.RematchResponse> getRematchMethod;
    if ((getRematchMethod = GameServiceGrpc.getRematchMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getRematchMethod = GameServiceGrpc.getRematchMethod) == null) {
          GameServiceGrpc.getRematchMethod = getRematchMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.RematchRequest, dicehall.v1.RematchResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Rematch"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.RematchRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.RematchResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("Rematch"))
              .build();
        }
      }
    }
    return getRematchMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.SendSignalRequest,
      dicehall.v1.SendSignalResponse> getSendSignalMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "SendSignal",
      requestType = dicehall.v1.SendSignalRequest.class,
      responseType = dicehall.v1.SendSignalResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.SendSignalRequest,
      dicehall.v1.SendSignalResponse> getSendSignalMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.SendSignalRequest, dicehall.v1.SendSignalResponse> getSendSignalMethod;
    if ((getSendSignalMethod = GameServiceGrpc.getSendSignalMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getSendSignalMethod = GameServiceGrpc.getSendSignalMethod) == null) {
          GameServiceGrpc.getSendSignalMethod = getSendSignalMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.SendSignalRequest, dicehall.v1.SendSignalResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "SendSignal"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.SendSignalRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.SendSignalResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("SendSignal"))
              .build();
        }
      }
    }
    return getSendSignalMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.CancelGameRequest,
      dicehall.v1.CancelGameResponse> getCancelGameMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CancelGame",
      requestType = dicehall.v1.CancelGameRequest.class,
      responseType = dicehall.v1.CancelGameResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.CancelGameRequest,
      dicehall.v1.CancelGameResponse> getCancelGameMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.CancelGameRequest, dicehall.v1.CancelGameResponse> getCancelGameMethod;
    if ((getCancelGameMethod = GameServiceGrpc.getCancelGameMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getCancelGameMethod = GameServiceGrpc.getCancelGameMethod) == null) {
          GameServiceGrpc.getCancelGameMethod = getCancelGameMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.CancelGameRequest, dicehall.v1.CancelGameResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CancelGame"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.CancelGameRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.CancelGameResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("CancelGame"))
              .build();
        }
      }
    }
    return getCancelGameMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.DeleteGameRequest,
      dicehall.v1.DeleteGameResponse> getDeleteGameMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "DeleteGame",
      requestType = dicehall.v1.DeleteGameRequest.class,
      responseType = dicehall.v1.DeleteGameResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.DeleteGameRequest,
      dicehall.v1.DeleteGameResponse> getDeleteGameMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.DeleteGameRequest, dicehall.v1.DeleteGameResponse> getDeleteGameMethod;
    if ((getDeleteGameMethod = GameServiceGrpc.getDeleteGameMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getDeleteGameMethod = GameServiceGrpc.getDeleteGameMethod) == null) {
          GameServiceGrpc.getDeleteGameMethod = getDeleteGameMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.DeleteGameRequest, dicehall.v1.DeleteGameResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "DeleteGame"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.DeleteGameRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.DeleteGameResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("DeleteGame"))
              .build();
        }
      }
    }
    return getDeleteGameMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.SuggestActionsRequest,
      dicehall.v1.SuggestActionsResponse> getSuggestActionsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "SuggestActions",
      requestType = dicehall.v1.SuggestActionsRequest.class,
      responseType = dicehall.v1.SuggestActionsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.SuggestActionsRequest,
      dicehall.v1.SuggestActionsResponse> getSuggestActionsMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.SuggestActionsRequest, dicehall.v1.SuggestActionsResponse> getSuggestActionsMethod;
    if ((getSuggestActionsMethod = GameServiceGrpc.getSuggestActionsMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getSuggestActionsMethod = GameServiceGrpc.getSuggestActionsMethod) == null) {
          GameServiceGrpc.getSuggestActionsMethod = getSuggestActionsMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.SuggestActionsRequest, dicehall.v1.SuggestActionsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "SuggestActions"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.SuggestActionsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.SuggestActionsResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("SuggestActions"))
              .build();
        }
      }
    }
    return getSuggestActionsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.DescribeBoardRequest,
      dicehall.v1.DescribeBoardResponse> getDescribeBoardMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "DescribeBoard",
      requestType = dicehall.v1.DescribeBoardRequest.class,
      responseType = dicehall.v1.DescribeBoardResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.DescribeBoardRequest,
      dicehall.v1.DescribeBoardResponse> getDescribeBoardMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.DescribeBoardRequest, dicehall.v1.DescribeBoardResponse> getDescribeBoardMethod;
    if ((getDescribeBoardMethod = GameServiceGrpc.getDescribeBoardMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getDescribeBoardMethod = GameServiceGrpc.getDescribeBoardMethod) == null) {
          GameServiceGrpc.getDescribeBoardMethod = getDescribeBoardMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.DescribeBoardRequest, dicehall.v1.DescribeBoardResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "DescribeBoard"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.DescribeBoardRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.DescribeBoardResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("DescribeBoard"))
              .build();
        }
      }
    }
    return getDescribeBoardMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.AnalyzeGameRequest,
      dicehall.v1.AnalyzeGameResponse> getAnalyzeGameMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "AnalyzeGame",
      requestType = dicehall.v1.AnalyzeGameRequest.class,
      responseType = dicehall.v1.AnalyzeGameResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
  public static io.grpc.MethodDescriptor<dicehall.v1.AnalyzeGameRequest,
      dicehall.v1.AnalyzeGameResponse> getAnalyzeGameMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.AnalyzeGameRequest, dicehall.v1.AnalyzeGameResponse> getAnalyzeGameMethod;
    if ((getAnalyzeGameMethod = GameServiceGrpc.getAnalyzeGameMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getAnalyzeGameMethod = GameServiceGrpc.getAnalyzeGameMethod) == null) {
          GameServiceGrpc.getAnalyzeGameMethod = getAnalyzeGameMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.AnalyzeGameRequest, dicehall.v1.AnalyzeGameResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "AnalyzeGame"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.AnalyzeGameRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.AnalyzeGameResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("AnalyzeGame"))
              .build();
        }
      }
    }
    return getAnalyzeGameMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.ExportGameRequest,
      dicehall.v1.ExportGameResponse> getExportGameMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ExportGame",
      requestType = dicehall.v1.ExportGameRequest.class,
      responseType = dicehall.v1.ExportGameResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.ExportGameRequest,
      dicehall.v1.ExportGameResponse> getExportGameMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.ExportGameRequest, dicehall.v1.ExportGameResponse> getExportGameMethod;
    if ((getExportGameMethod = GameServiceGrpc.getExportGameMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getExportGameMethod = GameServiceGrpc.getExportGameMethod) == null) {
          GameServiceGrpc.getExportGameMethod = getExportGameMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.ExportGameRequest, dicehall.v1.ExportGameResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ExportGame"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ExportGameRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ExportGameResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("ExportGame"))
              .build();
        }
      }
    }
    return getExportGameMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.ImportGameRequest,
      dicehall.v1.ImportGameResponse> getImportGameMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ImportGame",
      requestType = dicehall.v1.ImportGameRequest.class,
      responseType = dicehall.v1.ImportGameResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.ImportGameRequest,
      dicehall.v1.ImportGameResponse> getImportGameMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.ImportGameRequest, dicehall.v1.ImportGameResponse> getImportGameMethod;
    if ((getImportGameMethod = GameServiceGrpc.getImportGameMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getImportGameMethod = GameServiceGrpc.getImportGameMethod) == null) {
          GameServiceGrpc.getImportGameMethod = getImportGameMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.ImportGameRequest, dicehall.v1.ImportGameResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ImportGame"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ImportGameRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ImportGameResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("ImportGame"))
              .build();
        }
      }
    }
    return getImportGameMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.ErasePlayerRequest,
      dicehall.v1.ErasePlayerResponse> getErasePlayerMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ErasePlayer",
      requestType = dicehall.v1.ErasePlayerRequest.class,
      responseType = dicehall.v1.ErasePlayerResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dicehall.v1.ErasePlayerRequest,
      dicehall.v1.ErasePlayerResponse> getErasePlayerMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.ErasePlayerRequest, dicehall.v1.ErasePlayerResponse> getErasePlayerMethod;
    if ((getErasePlayerMethod = GameServiceGrpc.getErasePlayerMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getErasePlayerMethod = GameServiceGrpc.getErasePlayerMethod) == null) {
          GameServiceGrpc.getErasePlayerMethod = getErasePlayerMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.ErasePlayerRequest, dicehall.v1.ErasePlayerResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ErasePlayer"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ErasePlayerRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.ErasePlayerResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("ErasePlayer"))
              .build();
        }
      }
    }
    return getErasePlayerMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dicehall.v1.MultiplexRequest,
      dicehall.v1.MultiplexResponse> getMultiplexMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Multiplex",
      requestType = dicehall.v1.MultiplexRequest.class,
      responseType = dicehall.v1.MultiplexResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.BIDI_STREAMING)
  public static io.grpc.MethodDescriptor<dicehall.v1.MultiplexRequest,
      dicehall.v1.MultiplexResponse> getMultiplexMethod() {
    io.grpc.MethodDescriptor<dicehall.v1.MultiplexRequest, dicehall.v1.MultiplexResponse> getMultiplexMethod;
    if ((getMultiplexMethod = GameServiceGrpc.getMultiplexMethod) == null) {
      synchronized (GameServiceGrpc.class) {
        if ((getMultiplexMethod = GameServiceGrpc.getMultiplexMethod) == null) {
          GameServiceGrpc.getMultiplexMethod = getMultiplexMethod =
              io.grpc.MethodDescriptor.<dicehall.v1.MultiplexRequest, dicehall.v1.MultiplexResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.BIDI_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Multiplex"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.MultiplexRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.ProtoUtils.marshaller(
                  dicehall.v1.MultiplexResponse.getDefaultInstance()))
              .setSchemaDescriptor(new GameServiceMethodDescriptorSupplier("Multiplex"))
              .build();
        }
      }
    }
    return getMultiplexMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static GameServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<GameServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<GameServiceStub>() {
        @java.lang.Override
        public GameServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new GameServiceStub(channel, callOptions);
        }
      };
    return GameServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static GameServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<GameServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<GameServiceBlockingV2Stub>() {
        @java.lang.Override
        public GameServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new GameServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return GameServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static GameServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<GameServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<GameServiceBlockingStub>() {
        @java.lang.Override
        public GameServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new GameServiceBlockingStub(channel, callOptions);
        }
      };
    return GameServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static GameServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<GameServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<GameServiceFutureStub>() {
        @java.lang.Override
        public GameServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new GameServiceFutureStub(channel, callOptions);
        }
      };
    return GameServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Referees games of Ludo and Tric-Trac. Any replica serves any game.
   * Credentials travel as `authorization: Bearer …`. An API key may make every call but `Rematch` and
   * `SendSignal`, which are a seat's. A spectator token may call `GetGame`, `WatchGame`, `ListEvents`,
   * `ExportGame` and `AnalyzeGame` on its own game, and a seat token may also `Act` for its seat and
   * `StartGame`. An invite token is a spectator's that may also `JoinGame`. A read key may do what a
   * spectator may on every game, and make the calls that list games, notices and outages or give the
   * service's state. With no API key, a call without credentials may do what a key would.
   * Retries: a write with a `request_id` may be repeated on any replica, and is applied once, for
   * as long as its game exists. Ids are 1 to 64 of `A-Z a-z 0-9 _ -`; use UUIDs.
   * Errors: see `ErrorReason` in errors.proto. Checks run in this order: credentials, shape, replay,
   * version, game over, turn, action type, legality.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Sets up a game. Its bots start to play by themselves.
     * </pre>
     */
    default void createGame(dicehall.v1.CreateGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.CreateGameResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCreateGameMethod(), responseObserver);
    }

    /**
     * <pre>
     * Reads a game as it is, or as it was.
     * </pre>
     */
    default void getGame(dicehall.v1.GetGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.GetGameResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetGameMethod(), responseObserver);
    }

    /**
     * <pre>
     * Applies one seat's actions, all or none of them.
     * </pre>
     */
    default void act(dicehall.v1.ActRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ActResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getActMethod(), responseObserver);
    }

    /**
     * <pre>
     * Follows a game, with no event missed or repeated. The first message comes at once, and the
     * stream ends with OK after the game's last event. If it breaks, call again with the last
     * version that you saw.
     * </pre>
     */
    default void watchGame(dicehall.v1.WatchGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.WatchGameResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getWatchGameMethod(), responseObserver);
    }

    /**
     * <pre>
     * Reads a page of a game's history.
     * </pre>
     */
    default void listEvents(dicehall.v1.ListEventsRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ListEventsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListEventsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Finds games, newest first.
     * </pre>
     */
    default void listGames(dicehall.v1.ListGamesRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ListGamesResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListGamesMethod(), responseObserver);
    }

    /**
     * <pre>
     * Follows all games' results and turn notices: at least once, and in order within a game. The
     * first message comes at once, and an idle stream repeats its cursor every 5 to 10 seconds.
     * </pre>
     */
    default void watchFeed(dicehall.v1.WatchFeedRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.WatchFeedResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getWatchFeedMethod(), responseObserver);
    }

    /**
     * <pre>
     * Reads the feed as `WatchFeed` does, with the same cursors, and answers at once.
     * </pre>
     */
    default void listNotices(dicehall.v1.ListNoticesRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ListNoticesResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListNoticesMethod(), responseObserver);
    }

    /**
     * <pre>
     * Says how far behind the webhooks are, and which notices keep failing.
     * </pre>
     */
    default void getWebhookStatus(dicehall.v1.GetWebhookStatusRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.GetWebhookStatusResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetWebhookStatusMethod(), responseObserver);
    }

    /**
     * <pre>
     * Sends failing notices again now, instead of after their pause.
     * </pre>
     */
    default void retryWebhooks(dicehall.v1.RetryWebhooksRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.RetryWebhooksResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRetryWebhooksMethod(), responseObserver);
    }

    /**
     * <pre>
     * Counts the games in play, and says whether the service is late for any.
     * </pre>
     */
    default void getOverview(dicehall.v1.GetOverviewRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.GetOverviewResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetOverviewMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives the times, while a game was being played, at which no replica could serve it.
     * </pre>
     */
    default void listOutages(dicehall.v1.ListOutagesRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ListOutagesResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListOutagesMethod(), responseObserver);
    }

    /**
     * <pre>
     * Reads a game's current tokens.
     * </pre>
     */
    default void getTokens(dicehall.v1.GetTokensRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.GetTokensResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetTokensMethod(), responseObserver);
    }

    /**
     * <pre>
     * Hands a seat to another person or a bot. Its old token, and that token's watches, stop working.
     * </pre>
     */
    default void updateSeat(dicehall.v1.UpdateSeatRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.UpdateSeatResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getUpdateSeatMethod(), responseObserver);
    }

    /**
     * <pre>
     * Takes the first open seat of a WAITING game, which is then ready. It gets GAME_OVER if the game
     * ended before it started, and otherwise TABLE_FULL if there is no seat to take.
     * </pre>
     */
    default void joinGame(dicehall.v1.JoinGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.JoinGameResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getJoinGameMethod(), responseObserver);
    }

    /**
     * <pre>
     * Ends a game's wait now. CASUAL bots take the open seats, and `if_missing` settles the named ones
     * that are not ready. It takes an API key, or the token of the first person's seat when every named
     * seat is ready. On a game that is not WAITING it changes nothing.
     * </pre>
     */
    default void startGame(dicehall.v1.StartGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.StartGameResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getStartGameMethod(), responseObserver);
    }

    /**
     * <pre>
     * Takes a seat's token of an ended game with `allow_rematch`, and makes its player ready in the next
     * game. The first call makes that game, with the same rules, settings and labels, and each player
     * moved to the seat before. It waits 60 s with CALL_OFF. The call is safe to repeat.
     * </pre>
     */
    default void rematch(dicehall.v1.RematchRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.RematchResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRematchMethod(), responseObserver);
    }

    /**
     * <pre>
     * Takes a seat's token, and passes a code to the watches with `signals`. It is never stored. More
     * than one a second gets OVERLOADED.
     * </pre>
     */
    default void sendSignal(dicehall.v1.SendSignalRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.SendSignalResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSendSignalMethod(), responseObserver);
    }

    /**
     * <pre>
     * Ends a game as CANCELLED. On an ended game it changes nothing.
     * </pre>
     */
    default void cancelGame(dicehall.v1.CancelGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.CancelGameResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCancelGameMethod(), responseObserver);
    }

    /**
     * <pre>
     * Removes an ended or damaged game. An active one gets GAME_ACTIVE, and a missing one is OK.
     * </pre>
     */
    default void deleteGame(dicehall.v1.DeleteGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.DeleteGameResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getDeleteGameMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives ways to play the rest of the roll, for the seat on turn. It changes nothing, and never
     * misses a win on the spot. An ended game gets GAME_OVER.
     * </pre>
     */
    default void suggestActions(dicehall.v1.SuggestActionsRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.SuggestActionsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSuggestActionsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives the shape of the Ludo board that some rules are played on. It needs no credentials.
     * </pre>
     */
    default void describeBoard(dicehall.v1.DescribeBoardRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.DescribeBoardResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getDescribeBoardMethod(), responseObserver);
    }

    /**
     * <pre>
     * Says how much each roll and each play changed its seat's chance of winning. An active game gets
     * GAME_ACTIVE. It waits behind bots and hints, and stops when you leave. The same game gives the
     * same answer within a release.
     * </pre>
     */
    default void analyzeGame(dicehall.v1.AnalyzeGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.AnalyzeGameResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getAnalyzeGameMethod(), responseObserver);
    }

    /**
     * <pre>
     * Saves a game as a file. An active game's file does not hold its seed.
     * </pre>
     */
    default void exportGame(dicehall.v1.ExportGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ExportGameResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getExportGameMethod(), responseObserver);
    }

    /**
     * <pre>
     * Makes a game from a file, with a new uid and seed. One that is already over sends no notice.
     * </pre>
     */
    default void importGame(dicehall.v1.ImportGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ImportGameResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getImportGameMethod(), responseObserver);
    }

    /**
     * <pre>
     * Blanks a `player_id`, and the `display_name` that went with it, in every game's seats and
     * history, and in the feed. Labels stay. Each call does a part, so go on until the token is empty.
     * It is safe to repeat, and gets GAME_ACTIVE while the player holds a seat in an active game.
     * </pre>
     */
    default void erasePlayer(dicehall.v1.ErasePlayerRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ErasePlayerResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getErasePlayerMethod(), responseObserver);
    }

    /**
     * <pre>
     * The fast path for a busy back end: many games over one stream. It carries the same requests to
     * the same handlers, with the stream's credentials. Calls run concurrently and in no promised
     * order, and one that fails leaves the stream open. If the stream breaks, open another, send the
     * unanswered writes again with their `request_id`s, and resume the watches.
     * </pre>
     */
    default io.grpc.stub.StreamObserver<dicehall.v1.MultiplexRequest> multiplex(
        io.grpc.stub.StreamObserver<dicehall.v1.MultiplexResponse> responseObserver) {
      return io.grpc.stub.ServerCalls.asyncUnimplementedStreamingCall(getMultiplexMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service GameService.
   * <pre>
   * Referees games of Ludo and Tric-Trac. Any replica serves any game.
   * Credentials travel as `authorization: Bearer …`. An API key may make every call but `Rematch` and
   * `SendSignal`, which are a seat's. A spectator token may call `GetGame`, `WatchGame`, `ListEvents`,
   * `ExportGame` and `AnalyzeGame` on its own game, and a seat token may also `Act` for its seat and
   * `StartGame`. An invite token is a spectator's that may also `JoinGame`. A read key may do what a
   * spectator may on every game, and make the calls that list games, notices and outages or give the
   * service's state. With no API key, a call without credentials may do what a key would.
   * Retries: a write with a `request_id` may be repeated on any replica, and is applied once, for
   * as long as its game exists. Ids are 1 to 64 of `A-Z a-z 0-9 _ -`; use UUIDs.
   * Errors: see `ErrorReason` in errors.proto. Checks run in this order: credentials, shape, replay,
   * version, game over, turn, action type, legality.
   * </pre>
   */
  public static abstract class GameServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return GameServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service GameService.
   * <pre>
   * Referees games of Ludo and Tric-Trac. Any replica serves any game.
   * Credentials travel as `authorization: Bearer …`. An API key may make every call but `Rematch` and
   * `SendSignal`, which are a seat's. A spectator token may call `GetGame`, `WatchGame`, `ListEvents`,
   * `ExportGame` and `AnalyzeGame` on its own game, and a seat token may also `Act` for its seat and
   * `StartGame`. An invite token is a spectator's that may also `JoinGame`. A read key may do what a
   * spectator may on every game, and make the calls that list games, notices and outages or give the
   * service's state. With no API key, a call without credentials may do what a key would.
   * Retries: a write with a `request_id` may be repeated on any replica, and is applied once, for
   * as long as its game exists. Ids are 1 to 64 of `A-Z a-z 0-9 _ -`; use UUIDs.
   * Errors: see `ErrorReason` in errors.proto. Checks run in this order: credentials, shape, replay,
   * version, game over, turn, action type, legality.
   * </pre>
   */
  public static final class GameServiceStub
      extends io.grpc.stub.AbstractAsyncStub<GameServiceStub> {
    private GameServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected GameServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new GameServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Sets up a game. Its bots start to play by themselves.
     * </pre>
     */
    public void createGame(dicehall.v1.CreateGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.CreateGameResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCreateGameMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Reads a game as it is, or as it was.
     * </pre>
     */
    public void getGame(dicehall.v1.GetGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.GetGameResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetGameMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Applies one seat's actions, all or none of them.
     * </pre>
     */
    public void act(dicehall.v1.ActRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ActResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getActMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Follows a game, with no event missed or repeated. The first message comes at once, and the
     * stream ends with OK after the game's last event. If it breaks, call again with the last
     * version that you saw.
     * </pre>
     */
    public void watchGame(dicehall.v1.WatchGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.WatchGameResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncServerStreamingCall(
          getChannel().newCall(getWatchGameMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Reads a page of a game's history.
     * </pre>
     */
    public void listEvents(dicehall.v1.ListEventsRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ListEventsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListEventsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Finds games, newest first.
     * </pre>
     */
    public void listGames(dicehall.v1.ListGamesRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ListGamesResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListGamesMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Follows all games' results and turn notices: at least once, and in order within a game. The
     * first message comes at once, and an idle stream repeats its cursor every 5 to 10 seconds.
     * </pre>
     */
    public void watchFeed(dicehall.v1.WatchFeedRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.WatchFeedResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncServerStreamingCall(
          getChannel().newCall(getWatchFeedMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Reads the feed as `WatchFeed` does, with the same cursors, and answers at once.
     * </pre>
     */
    public void listNotices(dicehall.v1.ListNoticesRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ListNoticesResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListNoticesMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Says how far behind the webhooks are, and which notices keep failing.
     * </pre>
     */
    public void getWebhookStatus(dicehall.v1.GetWebhookStatusRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.GetWebhookStatusResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetWebhookStatusMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Sends failing notices again now, instead of after their pause.
     * </pre>
     */
    public void retryWebhooks(dicehall.v1.RetryWebhooksRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.RetryWebhooksResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRetryWebhooksMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Counts the games in play, and says whether the service is late for any.
     * </pre>
     */
    public void getOverview(dicehall.v1.GetOverviewRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.GetOverviewResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetOverviewMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives the times, while a game was being played, at which no replica could serve it.
     * </pre>
     */
    public void listOutages(dicehall.v1.ListOutagesRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ListOutagesResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListOutagesMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Reads a game's current tokens.
     * </pre>
     */
    public void getTokens(dicehall.v1.GetTokensRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.GetTokensResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetTokensMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Hands a seat to another person or a bot. Its old token, and that token's watches, stop working.
     * </pre>
     */
    public void updateSeat(dicehall.v1.UpdateSeatRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.UpdateSeatResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getUpdateSeatMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Takes the first open seat of a WAITING game, which is then ready. It gets GAME_OVER if the game
     * ended before it started, and otherwise TABLE_FULL if there is no seat to take.
     * </pre>
     */
    public void joinGame(dicehall.v1.JoinGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.JoinGameResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getJoinGameMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Ends a game's wait now. CASUAL bots take the open seats, and `if_missing` settles the named ones
     * that are not ready. It takes an API key, or the token of the first person's seat when every named
     * seat is ready. On a game that is not WAITING it changes nothing.
     * </pre>
     */
    public void startGame(dicehall.v1.StartGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.StartGameResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getStartGameMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Takes a seat's token of an ended game with `allow_rematch`, and makes its player ready in the next
     * game. The first call makes that game, with the same rules, settings and labels, and each player
     * moved to the seat before. It waits 60 s with CALL_OFF. The call is safe to repeat.
     * </pre>
     */
    public void rematch(dicehall.v1.RematchRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.RematchResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRematchMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Takes a seat's token, and passes a code to the watches with `signals`. It is never stored. More
     * than one a second gets OVERLOADED.
     * </pre>
     */
    public void sendSignal(dicehall.v1.SendSignalRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.SendSignalResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSendSignalMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Ends a game as CANCELLED. On an ended game it changes nothing.
     * </pre>
     */
    public void cancelGame(dicehall.v1.CancelGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.CancelGameResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCancelGameMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Removes an ended or damaged game. An active one gets GAME_ACTIVE, and a missing one is OK.
     * </pre>
     */
    public void deleteGame(dicehall.v1.DeleteGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.DeleteGameResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getDeleteGameMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives ways to play the rest of the roll, for the seat on turn. It changes nothing, and never
     * misses a win on the spot. An ended game gets GAME_OVER.
     * </pre>
     */
    public void suggestActions(dicehall.v1.SuggestActionsRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.SuggestActionsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSuggestActionsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives the shape of the Ludo board that some rules are played on. It needs no credentials.
     * </pre>
     */
    public void describeBoard(dicehall.v1.DescribeBoardRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.DescribeBoardResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getDescribeBoardMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Says how much each roll and each play changed its seat's chance of winning. An active game gets
     * GAME_ACTIVE. It waits behind bots and hints, and stops when you leave. The same game gives the
     * same answer within a release.
     * </pre>
     */
    public void analyzeGame(dicehall.v1.AnalyzeGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.AnalyzeGameResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncServerStreamingCall(
          getChannel().newCall(getAnalyzeGameMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Saves a game as a file. An active game's file does not hold its seed.
     * </pre>
     */
    public void exportGame(dicehall.v1.ExportGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ExportGameResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getExportGameMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Makes a game from a file, with a new uid and seed. One that is already over sends no notice.
     * </pre>
     */
    public void importGame(dicehall.v1.ImportGameRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ImportGameResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getImportGameMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Blanks a `player_id`, and the `display_name` that went with it, in every game's seats and
     * history, and in the feed. Labels stay. Each call does a part, so go on until the token is empty.
     * It is safe to repeat, and gets GAME_ACTIVE while the player holds a seat in an active game.
     * </pre>
     */
    public void erasePlayer(dicehall.v1.ErasePlayerRequest request,
        io.grpc.stub.StreamObserver<dicehall.v1.ErasePlayerResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getErasePlayerMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * The fast path for a busy back end: many games over one stream. It carries the same requests to
     * the same handlers, with the stream's credentials. Calls run concurrently and in no promised
     * order, and one that fails leaves the stream open. If the stream breaks, open another, send the
     * unanswered writes again with their `request_id`s, and resume the watches.
     * </pre>
     */
    public io.grpc.stub.StreamObserver<dicehall.v1.MultiplexRequest> multiplex(
        io.grpc.stub.StreamObserver<dicehall.v1.MultiplexResponse> responseObserver) {
      return io.grpc.stub.ClientCalls.asyncBidiStreamingCall(
          getChannel().newCall(getMultiplexMethod(), getCallOptions()), responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service GameService.
   * <pre>
   * Referees games of Ludo and Tric-Trac. Any replica serves any game.
   * Credentials travel as `authorization: Bearer …`. An API key may make every call but `Rematch` and
   * `SendSignal`, which are a seat's. A spectator token may call `GetGame`, `WatchGame`, `ListEvents`,
   * `ExportGame` and `AnalyzeGame` on its own game, and a seat token may also `Act` for its seat and
   * `StartGame`. An invite token is a spectator's that may also `JoinGame`. A read key may do what a
   * spectator may on every game, and make the calls that list games, notices and outages or give the
   * service's state. With no API key, a call without credentials may do what a key would.
   * Retries: a write with a `request_id` may be repeated on any replica, and is applied once, for
   * as long as its game exists. Ids are 1 to 64 of `A-Z a-z 0-9 _ -`; use UUIDs.
   * Errors: see `ErrorReason` in errors.proto. Checks run in this order: credentials, shape, replay,
   * version, game over, turn, action type, legality.
   * </pre>
   */
  public static final class GameServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<GameServiceBlockingV2Stub> {
    private GameServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected GameServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new GameServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Sets up a game. Its bots start to play by themselves.
     * </pre>
     */
    public dicehall.v1.CreateGameResponse createGame(dicehall.v1.CreateGameRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCreateGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads a game as it is, or as it was.
     * </pre>
     */
    public dicehall.v1.GetGameResponse getGame(dicehall.v1.GetGameRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Applies one seat's actions, all or none of them.
     * </pre>
     */
    public dicehall.v1.ActResponse act(dicehall.v1.ActRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getActMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Follows a game, with no event missed or repeated. The first message comes at once, and the
     * stream ends with OK after the game's last event. If it breaks, call again with the last
     * version that you saw.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<?, dicehall.v1.WatchGameResponse>
        watchGame(dicehall.v1.WatchGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingV2ServerStreamingCall(
          getChannel(), getWatchGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads a page of a game's history.
     * </pre>
     */
    public dicehall.v1.ListEventsResponse listEvents(dicehall.v1.ListEventsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListEventsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Finds games, newest first.
     * </pre>
     */
    public dicehall.v1.ListGamesResponse listGames(dicehall.v1.ListGamesRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListGamesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Follows all games' results and turn notices: at least once, and in order within a game. The
     * first message comes at once, and an idle stream repeats its cursor every 5 to 10 seconds.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<?, dicehall.v1.WatchFeedResponse>
        watchFeed(dicehall.v1.WatchFeedRequest request) {
      return io.grpc.stub.ClientCalls.blockingV2ServerStreamingCall(
          getChannel(), getWatchFeedMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads the feed as `WatchFeed` does, with the same cursors, and answers at once.
     * </pre>
     */
    public dicehall.v1.ListNoticesResponse listNotices(dicehall.v1.ListNoticesRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListNoticesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Says how far behind the webhooks are, and which notices keep failing.
     * </pre>
     */
    public dicehall.v1.GetWebhookStatusResponse getWebhookStatus(dicehall.v1.GetWebhookStatusRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetWebhookStatusMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Sends failing notices again now, instead of after their pause.
     * </pre>
     */
    public dicehall.v1.RetryWebhooksResponse retryWebhooks(dicehall.v1.RetryWebhooksRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRetryWebhooksMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Counts the games in play, and says whether the service is late for any.
     * </pre>
     */
    public dicehall.v1.GetOverviewResponse getOverview(dicehall.v1.GetOverviewRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetOverviewMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives the times, while a game was being played, at which no replica could serve it.
     * </pre>
     */
    public dicehall.v1.ListOutagesResponse listOutages(dicehall.v1.ListOutagesRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListOutagesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads a game's current tokens.
     * </pre>
     */
    public dicehall.v1.GetTokensResponse getTokens(dicehall.v1.GetTokensRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetTokensMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Hands a seat to another person or a bot. Its old token, and that token's watches, stop working.
     * </pre>
     */
    public dicehall.v1.UpdateSeatResponse updateSeat(dicehall.v1.UpdateSeatRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getUpdateSeatMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Takes the first open seat of a WAITING game, which is then ready. It gets GAME_OVER if the game
     * ended before it started, and otherwise TABLE_FULL if there is no seat to take.
     * </pre>
     */
    public dicehall.v1.JoinGameResponse joinGame(dicehall.v1.JoinGameRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getJoinGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Ends a game's wait now. CASUAL bots take the open seats, and `if_missing` settles the named ones
     * that are not ready. It takes an API key, or the token of the first person's seat when every named
     * seat is ready. On a game that is not WAITING it changes nothing.
     * </pre>
     */
    public dicehall.v1.StartGameResponse startGame(dicehall.v1.StartGameRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getStartGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Takes a seat's token of an ended game with `allow_rematch`, and makes its player ready in the next
     * game. The first call makes that game, with the same rules, settings and labels, and each player
     * moved to the seat before. It waits 60 s with CALL_OFF. The call is safe to repeat.
     * </pre>
     */
    public dicehall.v1.RematchResponse rematch(dicehall.v1.RematchRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRematchMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Takes a seat's token, and passes a code to the watches with `signals`. It is never stored. More
     * than one a second gets OVERLOADED.
     * </pre>
     */
    public dicehall.v1.SendSignalResponse sendSignal(dicehall.v1.SendSignalRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getSendSignalMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Ends a game as CANCELLED. On an ended game it changes nothing.
     * </pre>
     */
    public dicehall.v1.CancelGameResponse cancelGame(dicehall.v1.CancelGameRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCancelGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Removes an ended or damaged game. An active one gets GAME_ACTIVE, and a missing one is OK.
     * </pre>
     */
    public dicehall.v1.DeleteGameResponse deleteGame(dicehall.v1.DeleteGameRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getDeleteGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives ways to play the rest of the roll, for the seat on turn. It changes nothing, and never
     * misses a win on the spot. An ended game gets GAME_OVER.
     * </pre>
     */
    public dicehall.v1.SuggestActionsResponse suggestActions(dicehall.v1.SuggestActionsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getSuggestActionsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives the shape of the Ludo board that some rules are played on. It needs no credentials.
     * </pre>
     */
    public dicehall.v1.DescribeBoardResponse describeBoard(dicehall.v1.DescribeBoardRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getDescribeBoardMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Says how much each roll and each play changed its seat's chance of winning. An active game gets
     * GAME_ACTIVE. It waits behind bots and hints, and stops when you leave. The same game gives the
     * same answer within a release.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<?, dicehall.v1.AnalyzeGameResponse>
        analyzeGame(dicehall.v1.AnalyzeGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingV2ServerStreamingCall(
          getChannel(), getAnalyzeGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Saves a game as a file. An active game's file does not hold its seed.
     * </pre>
     */
    public dicehall.v1.ExportGameResponse exportGame(dicehall.v1.ExportGameRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getExportGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Makes a game from a file, with a new uid and seed. One that is already over sends no notice.
     * </pre>
     */
    public dicehall.v1.ImportGameResponse importGame(dicehall.v1.ImportGameRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getImportGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Blanks a `player_id`, and the `display_name` that went with it, in every game's seats and
     * history, and in the feed. Labels stay. Each call does a part, so go on until the token is empty.
     * It is safe to repeat, and gets GAME_ACTIVE while the player holds a seat in an active game.
     * </pre>
     */
    public dicehall.v1.ErasePlayerResponse erasePlayer(dicehall.v1.ErasePlayerRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getErasePlayerMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * The fast path for a busy back end: many games over one stream. It carries the same requests to
     * the same handlers, with the stream's credentials. Calls run concurrently and in no promised
     * order, and one that fails leaves the stream open. If the stream breaks, open another, send the
     * unanswered writes again with their `request_id`s, and resume the watches.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<dicehall.v1.MultiplexRequest, dicehall.v1.MultiplexResponse>
        multiplex() {
      return io.grpc.stub.ClientCalls.blockingBidiStreamingCall(
          getChannel(), getMultiplexMethod(), getCallOptions());
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service GameService.
   * <pre>
   * Referees games of Ludo and Tric-Trac. Any replica serves any game.
   * Credentials travel as `authorization: Bearer …`. An API key may make every call but `Rematch` and
   * `SendSignal`, which are a seat's. A spectator token may call `GetGame`, `WatchGame`, `ListEvents`,
   * `ExportGame` and `AnalyzeGame` on its own game, and a seat token may also `Act` for its seat and
   * `StartGame`. An invite token is a spectator's that may also `JoinGame`. A read key may do what a
   * spectator may on every game, and make the calls that list games, notices and outages or give the
   * service's state. With no API key, a call without credentials may do what a key would.
   * Retries: a write with a `request_id` may be repeated on any replica, and is applied once, for
   * as long as its game exists. Ids are 1 to 64 of `A-Z a-z 0-9 _ -`; use UUIDs.
   * Errors: see `ErrorReason` in errors.proto. Checks run in this order: credentials, shape, replay,
   * version, game over, turn, action type, legality.
   * </pre>
   */
  public static final class GameServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<GameServiceBlockingStub> {
    private GameServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected GameServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new GameServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Sets up a game. Its bots start to play by themselves.
     * </pre>
     */
    public dicehall.v1.CreateGameResponse createGame(dicehall.v1.CreateGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCreateGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads a game as it is, or as it was.
     * </pre>
     */
    public dicehall.v1.GetGameResponse getGame(dicehall.v1.GetGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Applies one seat's actions, all or none of them.
     * </pre>
     */
    public dicehall.v1.ActResponse act(dicehall.v1.ActRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getActMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Follows a game, with no event missed or repeated. The first message comes at once, and the
     * stream ends with OK after the game's last event. If it breaks, call again with the last
     * version that you saw.
     * </pre>
     */
    public java.util.Iterator<dicehall.v1.WatchGameResponse> watchGame(
        dicehall.v1.WatchGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingServerStreamingCall(
          getChannel(), getWatchGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads a page of a game's history.
     * </pre>
     */
    public dicehall.v1.ListEventsResponse listEvents(dicehall.v1.ListEventsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListEventsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Finds games, newest first.
     * </pre>
     */
    public dicehall.v1.ListGamesResponse listGames(dicehall.v1.ListGamesRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListGamesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Follows all games' results and turn notices: at least once, and in order within a game. The
     * first message comes at once, and an idle stream repeats its cursor every 5 to 10 seconds.
     * </pre>
     */
    public java.util.Iterator<dicehall.v1.WatchFeedResponse> watchFeed(
        dicehall.v1.WatchFeedRequest request) {
      return io.grpc.stub.ClientCalls.blockingServerStreamingCall(
          getChannel(), getWatchFeedMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads the feed as `WatchFeed` does, with the same cursors, and answers at once.
     * </pre>
     */
    public dicehall.v1.ListNoticesResponse listNotices(dicehall.v1.ListNoticesRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListNoticesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Says how far behind the webhooks are, and which notices keep failing.
     * </pre>
     */
    public dicehall.v1.GetWebhookStatusResponse getWebhookStatus(dicehall.v1.GetWebhookStatusRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetWebhookStatusMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Sends failing notices again now, instead of after their pause.
     * </pre>
     */
    public dicehall.v1.RetryWebhooksResponse retryWebhooks(dicehall.v1.RetryWebhooksRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRetryWebhooksMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Counts the games in play, and says whether the service is late for any.
     * </pre>
     */
    public dicehall.v1.GetOverviewResponse getOverview(dicehall.v1.GetOverviewRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetOverviewMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives the times, while a game was being played, at which no replica could serve it.
     * </pre>
     */
    public dicehall.v1.ListOutagesResponse listOutages(dicehall.v1.ListOutagesRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListOutagesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads a game's current tokens.
     * </pre>
     */
    public dicehall.v1.GetTokensResponse getTokens(dicehall.v1.GetTokensRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetTokensMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Hands a seat to another person or a bot. Its old token, and that token's watches, stop working.
     * </pre>
     */
    public dicehall.v1.UpdateSeatResponse updateSeat(dicehall.v1.UpdateSeatRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getUpdateSeatMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Takes the first open seat of a WAITING game, which is then ready. It gets GAME_OVER if the game
     * ended before it started, and otherwise TABLE_FULL if there is no seat to take.
     * </pre>
     */
    public dicehall.v1.JoinGameResponse joinGame(dicehall.v1.JoinGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getJoinGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Ends a game's wait now. CASUAL bots take the open seats, and `if_missing` settles the named ones
     * that are not ready. It takes an API key, or the token of the first person's seat when every named
     * seat is ready. On a game that is not WAITING it changes nothing.
     * </pre>
     */
    public dicehall.v1.StartGameResponse startGame(dicehall.v1.StartGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getStartGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Takes a seat's token of an ended game with `allow_rematch`, and makes its player ready in the next
     * game. The first call makes that game, with the same rules, settings and labels, and each player
     * moved to the seat before. It waits 60 s with CALL_OFF. The call is safe to repeat.
     * </pre>
     */
    public dicehall.v1.RematchResponse rematch(dicehall.v1.RematchRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRematchMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Takes a seat's token, and passes a code to the watches with `signals`. It is never stored. More
     * than one a second gets OVERLOADED.
     * </pre>
     */
    public dicehall.v1.SendSignalResponse sendSignal(dicehall.v1.SendSignalRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSendSignalMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Ends a game as CANCELLED. On an ended game it changes nothing.
     * </pre>
     */
    public dicehall.v1.CancelGameResponse cancelGame(dicehall.v1.CancelGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCancelGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Removes an ended or damaged game. An active one gets GAME_ACTIVE, and a missing one is OK.
     * </pre>
     */
    public dicehall.v1.DeleteGameResponse deleteGame(dicehall.v1.DeleteGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getDeleteGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives ways to play the rest of the roll, for the seat on turn. It changes nothing, and never
     * misses a win on the spot. An ended game gets GAME_OVER.
     * </pre>
     */
    public dicehall.v1.SuggestActionsResponse suggestActions(dicehall.v1.SuggestActionsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSuggestActionsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives the shape of the Ludo board that some rules are played on. It needs no credentials.
     * </pre>
     */
    public dicehall.v1.DescribeBoardResponse describeBoard(dicehall.v1.DescribeBoardRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getDescribeBoardMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Says how much each roll and each play changed its seat's chance of winning. An active game gets
     * GAME_ACTIVE. It waits behind bots and hints, and stops when you leave. The same game gives the
     * same answer within a release.
     * </pre>
     */
    public java.util.Iterator<dicehall.v1.AnalyzeGameResponse> analyzeGame(
        dicehall.v1.AnalyzeGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingServerStreamingCall(
          getChannel(), getAnalyzeGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Saves a game as a file. An active game's file does not hold its seed.
     * </pre>
     */
    public dicehall.v1.ExportGameResponse exportGame(dicehall.v1.ExportGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getExportGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Makes a game from a file, with a new uid and seed. One that is already over sends no notice.
     * </pre>
     */
    public dicehall.v1.ImportGameResponse importGame(dicehall.v1.ImportGameRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getImportGameMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Blanks a `player_id`, and the `display_name` that went with it, in every game's seats and
     * history, and in the feed. Labels stay. Each call does a part, so go on until the token is empty.
     * It is safe to repeat, and gets GAME_ACTIVE while the player holds a seat in an active game.
     * </pre>
     */
    public dicehall.v1.ErasePlayerResponse erasePlayer(dicehall.v1.ErasePlayerRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getErasePlayerMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service GameService.
   * <pre>
   * Referees games of Ludo and Tric-Trac. Any replica serves any game.
   * Credentials travel as `authorization: Bearer …`. An API key may make every call but `Rematch` and
   * `SendSignal`, which are a seat's. A spectator token may call `GetGame`, `WatchGame`, `ListEvents`,
   * `ExportGame` and `AnalyzeGame` on its own game, and a seat token may also `Act` for its seat and
   * `StartGame`. An invite token is a spectator's that may also `JoinGame`. A read key may do what a
   * spectator may on every game, and make the calls that list games, notices and outages or give the
   * service's state. With no API key, a call without credentials may do what a key would.
   * Retries: a write with a `request_id` may be repeated on any replica, and is applied once, for
   * as long as its game exists. Ids are 1 to 64 of `A-Z a-z 0-9 _ -`; use UUIDs.
   * Errors: see `ErrorReason` in errors.proto. Checks run in this order: credentials, shape, replay,
   * version, game over, turn, action type, legality.
   * </pre>
   */
  public static final class GameServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<GameServiceFutureStub> {
    private GameServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected GameServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new GameServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Sets up a game. Its bots start to play by themselves.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.CreateGameResponse> createGame(
        dicehall.v1.CreateGameRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCreateGameMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Reads a game as it is, or as it was.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.GetGameResponse> getGame(
        dicehall.v1.GetGameRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetGameMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Applies one seat's actions, all or none of them.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.ActResponse> act(
        dicehall.v1.ActRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getActMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Reads a page of a game's history.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.ListEventsResponse> listEvents(
        dicehall.v1.ListEventsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListEventsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Finds games, newest first.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.ListGamesResponse> listGames(
        dicehall.v1.ListGamesRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListGamesMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Reads the feed as `WatchFeed` does, with the same cursors, and answers at once.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.ListNoticesResponse> listNotices(
        dicehall.v1.ListNoticesRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListNoticesMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Says how far behind the webhooks are, and which notices keep failing.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.GetWebhookStatusResponse> getWebhookStatus(
        dicehall.v1.GetWebhookStatusRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetWebhookStatusMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Sends failing notices again now, instead of after their pause.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.RetryWebhooksResponse> retryWebhooks(
        dicehall.v1.RetryWebhooksRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRetryWebhooksMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Counts the games in play, and says whether the service is late for any.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.GetOverviewResponse> getOverview(
        dicehall.v1.GetOverviewRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetOverviewMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives the times, while a game was being played, at which no replica could serve it.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.ListOutagesResponse> listOutages(
        dicehall.v1.ListOutagesRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListOutagesMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Reads a game's current tokens.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.GetTokensResponse> getTokens(
        dicehall.v1.GetTokensRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetTokensMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Hands a seat to another person or a bot. Its old token, and that token's watches, stop working.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.UpdateSeatResponse> updateSeat(
        dicehall.v1.UpdateSeatRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getUpdateSeatMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Takes the first open seat of a WAITING game, which is then ready. It gets GAME_OVER if the game
     * ended before it started, and otherwise TABLE_FULL if there is no seat to take.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.JoinGameResponse> joinGame(
        dicehall.v1.JoinGameRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getJoinGameMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Ends a game's wait now. CASUAL bots take the open seats, and `if_missing` settles the named ones
     * that are not ready. It takes an API key, or the token of the first person's seat when every named
     * seat is ready. On a game that is not WAITING it changes nothing.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.StartGameResponse> startGame(
        dicehall.v1.StartGameRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getStartGameMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Takes a seat's token of an ended game with `allow_rematch`, and makes its player ready in the next
     * game. The first call makes that game, with the same rules, settings and labels, and each player
     * moved to the seat before. It waits 60 s with CALL_OFF. The call is safe to repeat.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.RematchResponse> rematch(
        dicehall.v1.RematchRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRematchMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Takes a seat's token, and passes a code to the watches with `signals`. It is never stored. More
     * than one a second gets OVERLOADED.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.SendSignalResponse> sendSignal(
        dicehall.v1.SendSignalRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSendSignalMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Ends a game as CANCELLED. On an ended game it changes nothing.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.CancelGameResponse> cancelGame(
        dicehall.v1.CancelGameRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCancelGameMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Removes an ended or damaged game. An active one gets GAME_ACTIVE, and a missing one is OK.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.DeleteGameResponse> deleteGame(
        dicehall.v1.DeleteGameRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getDeleteGameMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives ways to play the rest of the roll, for the seat on turn. It changes nothing, and never
     * misses a win on the spot. An ended game gets GAME_OVER.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.SuggestActionsResponse> suggestActions(
        dicehall.v1.SuggestActionsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSuggestActionsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives the shape of the Ludo board that some rules are played on. It needs no credentials.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.DescribeBoardResponse> describeBoard(
        dicehall.v1.DescribeBoardRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getDescribeBoardMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Saves a game as a file. An active game's file does not hold its seed.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.ExportGameResponse> exportGame(
        dicehall.v1.ExportGameRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getExportGameMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Makes a game from a file, with a new uid and seed. One that is already over sends no notice.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.ImportGameResponse> importGame(
        dicehall.v1.ImportGameRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getImportGameMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Blanks a `player_id`, and the `display_name` that went with it, in every game's seats and
     * history, and in the feed. Labels stay. Each call does a part, so go on until the token is empty.
     * It is safe to repeat, and gets GAME_ACTIVE while the player holds a seat in an active game.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dicehall.v1.ErasePlayerResponse> erasePlayer(
        dicehall.v1.ErasePlayerRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getErasePlayerMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_CREATE_GAME = 0;
  private static final int METHODID_GET_GAME = 1;
  private static final int METHODID_ACT = 2;
  private static final int METHODID_WATCH_GAME = 3;
  private static final int METHODID_LIST_EVENTS = 4;
  private static final int METHODID_LIST_GAMES = 5;
  private static final int METHODID_WATCH_FEED = 6;
  private static final int METHODID_LIST_NOTICES = 7;
  private static final int METHODID_GET_WEBHOOK_STATUS = 8;
  private static final int METHODID_RETRY_WEBHOOKS = 9;
  private static final int METHODID_GET_OVERVIEW = 10;
  private static final int METHODID_LIST_OUTAGES = 11;
  private static final int METHODID_GET_TOKENS = 12;
  private static final int METHODID_UPDATE_SEAT = 13;
  private static final int METHODID_JOIN_GAME = 14;
  private static final int METHODID_START_GAME = 15;
  private static final int METHODID_REMATCH = 16;
  private static final int METHODID_SEND_SIGNAL = 17;
  private static final int METHODID_CANCEL_GAME = 18;
  private static final int METHODID_DELETE_GAME = 19;
  private static final int METHODID_SUGGEST_ACTIONS = 20;
  private static final int METHODID_DESCRIBE_BOARD = 21;
  private static final int METHODID_ANALYZE_GAME = 22;
  private static final int METHODID_EXPORT_GAME = 23;
  private static final int METHODID_IMPORT_GAME = 24;
  private static final int METHODID_ERASE_PLAYER = 25;
  private static final int METHODID_MULTIPLEX = 26;

  private static final class MethodHandlers<Req, Resp> implements
      io.grpc.stub.ServerCalls.UnaryMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ServerStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ClientStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.BidiStreamingMethod<Req, Resp> {
    private final AsyncService serviceImpl;
    private final int methodId;

    MethodHandlers(AsyncService serviceImpl, int methodId) {
      this.serviceImpl = serviceImpl;
      this.methodId = methodId;
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public void invoke(Req request, io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        case METHODID_CREATE_GAME:
          serviceImpl.createGame((dicehall.v1.CreateGameRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.CreateGameResponse>) responseObserver);
          break;
        case METHODID_GET_GAME:
          serviceImpl.getGame((dicehall.v1.GetGameRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.GetGameResponse>) responseObserver);
          break;
        case METHODID_ACT:
          serviceImpl.act((dicehall.v1.ActRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.ActResponse>) responseObserver);
          break;
        case METHODID_WATCH_GAME:
          serviceImpl.watchGame((dicehall.v1.WatchGameRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.WatchGameResponse>) responseObserver);
          break;
        case METHODID_LIST_EVENTS:
          serviceImpl.listEvents((dicehall.v1.ListEventsRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.ListEventsResponse>) responseObserver);
          break;
        case METHODID_LIST_GAMES:
          serviceImpl.listGames((dicehall.v1.ListGamesRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.ListGamesResponse>) responseObserver);
          break;
        case METHODID_WATCH_FEED:
          serviceImpl.watchFeed((dicehall.v1.WatchFeedRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.WatchFeedResponse>) responseObserver);
          break;
        case METHODID_LIST_NOTICES:
          serviceImpl.listNotices((dicehall.v1.ListNoticesRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.ListNoticesResponse>) responseObserver);
          break;
        case METHODID_GET_WEBHOOK_STATUS:
          serviceImpl.getWebhookStatus((dicehall.v1.GetWebhookStatusRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.GetWebhookStatusResponse>) responseObserver);
          break;
        case METHODID_RETRY_WEBHOOKS:
          serviceImpl.retryWebhooks((dicehall.v1.RetryWebhooksRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.RetryWebhooksResponse>) responseObserver);
          break;
        case METHODID_GET_OVERVIEW:
          serviceImpl.getOverview((dicehall.v1.GetOverviewRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.GetOverviewResponse>) responseObserver);
          break;
        case METHODID_LIST_OUTAGES:
          serviceImpl.listOutages((dicehall.v1.ListOutagesRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.ListOutagesResponse>) responseObserver);
          break;
        case METHODID_GET_TOKENS:
          serviceImpl.getTokens((dicehall.v1.GetTokensRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.GetTokensResponse>) responseObserver);
          break;
        case METHODID_UPDATE_SEAT:
          serviceImpl.updateSeat((dicehall.v1.UpdateSeatRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.UpdateSeatResponse>) responseObserver);
          break;
        case METHODID_JOIN_GAME:
          serviceImpl.joinGame((dicehall.v1.JoinGameRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.JoinGameResponse>) responseObserver);
          break;
        case METHODID_START_GAME:
          serviceImpl.startGame((dicehall.v1.StartGameRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.StartGameResponse>) responseObserver);
          break;
        case METHODID_REMATCH:
          serviceImpl.rematch((dicehall.v1.RematchRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.RematchResponse>) responseObserver);
          break;
        case METHODID_SEND_SIGNAL:
          serviceImpl.sendSignal((dicehall.v1.SendSignalRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.SendSignalResponse>) responseObserver);
          break;
        case METHODID_CANCEL_GAME:
          serviceImpl.cancelGame((dicehall.v1.CancelGameRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.CancelGameResponse>) responseObserver);
          break;
        case METHODID_DELETE_GAME:
          serviceImpl.deleteGame((dicehall.v1.DeleteGameRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.DeleteGameResponse>) responseObserver);
          break;
        case METHODID_SUGGEST_ACTIONS:
          serviceImpl.suggestActions((dicehall.v1.SuggestActionsRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.SuggestActionsResponse>) responseObserver);
          break;
        case METHODID_DESCRIBE_BOARD:
          serviceImpl.describeBoard((dicehall.v1.DescribeBoardRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.DescribeBoardResponse>) responseObserver);
          break;
        case METHODID_ANALYZE_GAME:
          serviceImpl.analyzeGame((dicehall.v1.AnalyzeGameRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.AnalyzeGameResponse>) responseObserver);
          break;
        case METHODID_EXPORT_GAME:
          serviceImpl.exportGame((dicehall.v1.ExportGameRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.ExportGameResponse>) responseObserver);
          break;
        case METHODID_IMPORT_GAME:
          serviceImpl.importGame((dicehall.v1.ImportGameRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.ImportGameResponse>) responseObserver);
          break;
        case METHODID_ERASE_PLAYER:
          serviceImpl.erasePlayer((dicehall.v1.ErasePlayerRequest) request,
              (io.grpc.stub.StreamObserver<dicehall.v1.ErasePlayerResponse>) responseObserver);
          break;
        default:
          throw new AssertionError();
      }
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public io.grpc.stub.StreamObserver<Req> invoke(
        io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        case METHODID_MULTIPLEX:
          return (io.grpc.stub.StreamObserver<Req>) serviceImpl.multiplex(
              (io.grpc.stub.StreamObserver<dicehall.v1.MultiplexResponse>) responseObserver);
        default:
          throw new AssertionError();
      }
    }
  }

  public static final io.grpc.ServerServiceDefinition bindService(AsyncService service) {
    return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
        .addMethod(
          getCreateGameMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.CreateGameRequest,
              dicehall.v1.CreateGameResponse>(
                service, METHODID_CREATE_GAME)))
        .addMethod(
          getGetGameMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.GetGameRequest,
              dicehall.v1.GetGameResponse>(
                service, METHODID_GET_GAME)))
        .addMethod(
          getActMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.ActRequest,
              dicehall.v1.ActResponse>(
                service, METHODID_ACT)))
        .addMethod(
          getWatchGameMethod(),
          io.grpc.stub.ServerCalls.asyncServerStreamingCall(
            new MethodHandlers<
              dicehall.v1.WatchGameRequest,
              dicehall.v1.WatchGameResponse>(
                service, METHODID_WATCH_GAME)))
        .addMethod(
          getListEventsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.ListEventsRequest,
              dicehall.v1.ListEventsResponse>(
                service, METHODID_LIST_EVENTS)))
        .addMethod(
          getListGamesMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.ListGamesRequest,
              dicehall.v1.ListGamesResponse>(
                service, METHODID_LIST_GAMES)))
        .addMethod(
          getWatchFeedMethod(),
          io.grpc.stub.ServerCalls.asyncServerStreamingCall(
            new MethodHandlers<
              dicehall.v1.WatchFeedRequest,
              dicehall.v1.WatchFeedResponse>(
                service, METHODID_WATCH_FEED)))
        .addMethod(
          getListNoticesMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.ListNoticesRequest,
              dicehall.v1.ListNoticesResponse>(
                service, METHODID_LIST_NOTICES)))
        .addMethod(
          getGetWebhookStatusMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.GetWebhookStatusRequest,
              dicehall.v1.GetWebhookStatusResponse>(
                service, METHODID_GET_WEBHOOK_STATUS)))
        .addMethod(
          getRetryWebhooksMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.RetryWebhooksRequest,
              dicehall.v1.RetryWebhooksResponse>(
                service, METHODID_RETRY_WEBHOOKS)))
        .addMethod(
          getGetOverviewMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.GetOverviewRequest,
              dicehall.v1.GetOverviewResponse>(
                service, METHODID_GET_OVERVIEW)))
        .addMethod(
          getListOutagesMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.ListOutagesRequest,
              dicehall.v1.ListOutagesResponse>(
                service, METHODID_LIST_OUTAGES)))
        .addMethod(
          getGetTokensMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.GetTokensRequest,
              dicehall.v1.GetTokensResponse>(
                service, METHODID_GET_TOKENS)))
        .addMethod(
          getUpdateSeatMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.UpdateSeatRequest,
              dicehall.v1.UpdateSeatResponse>(
                service, METHODID_UPDATE_SEAT)))
        .addMethod(
          getJoinGameMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.JoinGameRequest,
              dicehall.v1.JoinGameResponse>(
                service, METHODID_JOIN_GAME)))
        .addMethod(
          getStartGameMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.StartGameRequest,
              dicehall.v1.StartGameResponse>(
                service, METHODID_START_GAME)))
        .addMethod(
          getRematchMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.RematchRequest,
              dicehall.v1.RematchResponse>(
                service, METHODID_REMATCH)))
        .addMethod(
          getSendSignalMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.SendSignalRequest,
              dicehall.v1.SendSignalResponse>(
                service, METHODID_SEND_SIGNAL)))
        .addMethod(
          getCancelGameMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.CancelGameRequest,
              dicehall.v1.CancelGameResponse>(
                service, METHODID_CANCEL_GAME)))
        .addMethod(
          getDeleteGameMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.DeleteGameRequest,
              dicehall.v1.DeleteGameResponse>(
                service, METHODID_DELETE_GAME)))
        .addMethod(
          getSuggestActionsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.SuggestActionsRequest,
              dicehall.v1.SuggestActionsResponse>(
                service, METHODID_SUGGEST_ACTIONS)))
        .addMethod(
          getDescribeBoardMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.DescribeBoardRequest,
              dicehall.v1.DescribeBoardResponse>(
                service, METHODID_DESCRIBE_BOARD)))
        .addMethod(
          getAnalyzeGameMethod(),
          io.grpc.stub.ServerCalls.asyncServerStreamingCall(
            new MethodHandlers<
              dicehall.v1.AnalyzeGameRequest,
              dicehall.v1.AnalyzeGameResponse>(
                service, METHODID_ANALYZE_GAME)))
        .addMethod(
          getExportGameMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.ExportGameRequest,
              dicehall.v1.ExportGameResponse>(
                service, METHODID_EXPORT_GAME)))
        .addMethod(
          getImportGameMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.ImportGameRequest,
              dicehall.v1.ImportGameResponse>(
                service, METHODID_IMPORT_GAME)))
        .addMethod(
          getErasePlayerMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dicehall.v1.ErasePlayerRequest,
              dicehall.v1.ErasePlayerResponse>(
                service, METHODID_ERASE_PLAYER)))
        .addMethod(
          getMultiplexMethod(),
          io.grpc.stub.ServerCalls.asyncBidiStreamingCall(
            new MethodHandlers<
              dicehall.v1.MultiplexRequest,
              dicehall.v1.MultiplexResponse>(
                service, METHODID_MULTIPLEX)))
        .build();
  }

  private static abstract class GameServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoFileDescriptorSupplier, io.grpc.protobuf.ProtoServiceDescriptorSupplier {
    GameServiceBaseDescriptorSupplier() {}

    @java.lang.Override
    public com.google.protobuf.Descriptors.FileDescriptor getFileDescriptor() {
      return dicehall.v1.GameServiceProto.getDescriptor();
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.ServiceDescriptor getServiceDescriptor() {
      return getFileDescriptor().findServiceByName("GameService");
    }
  }

  private static final class GameServiceFileDescriptorSupplier
      extends GameServiceBaseDescriptorSupplier {
    GameServiceFileDescriptorSupplier() {}
  }

  private static final class GameServiceMethodDescriptorSupplier
      extends GameServiceBaseDescriptorSupplier
      implements io.grpc.protobuf.ProtoMethodDescriptorSupplier {
    private final java.lang.String methodName;

    GameServiceMethodDescriptorSupplier(java.lang.String methodName) {
      this.methodName = methodName;
    }

    @java.lang.Override
    public com.google.protobuf.Descriptors.MethodDescriptor getMethodDescriptor() {
      return getServiceDescriptor().findMethodByName(methodName);
    }
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (GameServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .setSchemaDescriptor(new GameServiceFileDescriptorSupplier())
              .addMethod(getCreateGameMethod())
              .addMethod(getGetGameMethod())
              .addMethod(getActMethod())
              .addMethod(getWatchGameMethod())
              .addMethod(getListEventsMethod())
              .addMethod(getListGamesMethod())
              .addMethod(getWatchFeedMethod())
              .addMethod(getListNoticesMethod())
              .addMethod(getGetWebhookStatusMethod())
              .addMethod(getRetryWebhooksMethod())
              .addMethod(getGetOverviewMethod())
              .addMethod(getListOutagesMethod())
              .addMethod(getGetTokensMethod())
              .addMethod(getUpdateSeatMethod())
              .addMethod(getJoinGameMethod())
              .addMethod(getStartGameMethod())
              .addMethod(getRematchMethod())
              .addMethod(getSendSignalMethod())
              .addMethod(getCancelGameMethod())
              .addMethod(getDeleteGameMethod())
              .addMethod(getSuggestActionsMethod())
              .addMethod(getDescribeBoardMethod())
              .addMethod(getAnalyzeGameMethod())
              .addMethod(getExportGameMethod())
              .addMethod(getImportGameMethod())
              .addMethod(getErasePlayerMethod())
              .addMethod(getMultiplexMethod())
              .build();
        }
      }
    }
    return result;
  }
}
