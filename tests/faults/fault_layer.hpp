#pragma once

/// An OpenCL layer that makes a device misbehave, so that the product needs no code for its tests.
namespace flumen::faults {

enum class Fault { none, launchFails, launchHangs, allocationFails, buildFails, sharingFails };

/// Replaces the fault, and frees whatever the last one has hung. An allocation has no device, so it fails for the
/// device's whole platform.
void inject(Fault fault, const void* device = nullptr);

}  // namespace flumen::faults
