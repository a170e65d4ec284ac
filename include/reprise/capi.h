// The C interface, in C99. Link `reprise::capi`, or load the shared library `reprise_c`. docs/capi.md is its guide.
#ifndef REPRISE_CAPI_H
#define REPRISE_CAPI_H

#include <reprise/capi/actors.h>
#include <reprise/capi/base.h>
#include <reprise/capi/commands.h>
#include <reprise/capi/context.h>
#include <reprise/capi/files.h>
#include <reprise/capi/game.h>
#include <reprise/capi/graphs.h>
#include <reprise/capi/math.h>
#include <reprise/capi/netplay.h>
#include <reprise/capi/threads.h>
#include <reprise/capi/types.h>
#include <reprise/capi/world.h>

#endif
