#include "shell/screen_keeper.hpp"

#include <QDBusConnection>
#include <QDBusMessage>

namespace flumen {
namespace {

// The service lets go when a connection ends, so one of its own saves waiting for the cookie.
constexpr auto connectionName = "screen keeper";

}  // namespace

ScreenKeeper::ScreenKeeper() {
    constexpr auto service = "org.freedesktop.ScreenSaver";
    QDBusConnection::connectToBus(QDBusConnection::SessionBus, connectionName)
        .send(QDBusMessage::createMethodCall(service, "/org/freedesktop/ScreenSaver", service, "Inhibit")
              << "Flumen"
              << "Projecting a lesson");
}

ScreenKeeper::~ScreenKeeper() { QDBusConnection::disconnectFromBus(connectionName); }

}  // namespace flumen
