#pragma once

#include <reprise/physics/body.hpp>
#include <reprise/physics/character.hpp>
#include <reprise/physics/contacts.hpp>
#include <reprise/physics/forces.hpp>
#include <reprise/physics/joint.hpp>
#include <reprise/physics/pose.hpp>
#include <reprise/physics/queries.hpp>
#include <reprise/physics/shape.hpp>
#include <reprise/physics/simulation.hpp>
