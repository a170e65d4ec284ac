#pragma once

#include <reprise/netplay/session.hpp>
#include <reprise/netplay/simulated_network.hpp>
#include <reprise/netplay/udp_transport.hpp>
