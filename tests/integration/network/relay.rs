//! A relay between a guest and its host, which records datagrams and may lose or change them.

use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use qipan::Dice;

/// A socket for a guest to join, which passes datagrams on once it is told of a host.
pub struct Relay {
    pub socket: UdpSocket,
    stop: Arc<AtomicBool>,
    /// Every datagram that has come, as text, and whether the host sent it.
    pub record: Arc<Mutex<Vec<(bool, String)>>>,
}

/// What a relay does with a datagram.
#[derive(Clone, Copy)]
pub enum Fate {
    Lost,
    Late,
    Doubled,
    Delivered,
}

/// Drops 30% of datagrams, and repeats and delays others.
pub const LOSSY: [Fate; 10] = {
    use Fate::*;
    [Lost, Lost, Lost, Late, Late, Doubled, Delivered, Delivered, Delivered, Delivered]
};

impl Relay {
    pub fn new() -> Relay {
        Relay {
            socket: UdpSocket::bind("127.0.0.1:0").unwrap(),
            stop: Arc::default(),
            record: Arc::default(),
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.socket.local_addr().unwrap()
    }

    /// Starts to pass datagrams on, each with one of these `fates`.
    pub fn connect(&self, host: SocketAddr, fates: &'static [Fate]) {
        self.connect_and_change(host, fates, str::to_owned);
    }

    /// The same, where each of the guest's datagrams is changed on its way, as a cheat would.
    pub fn connect_and_change(
        &self,
        host: SocketAddr,
        fates: &'static [Fate],
        change: impl Fn(&str) -> String + Send + 'static,
    ) {
        let (socket, stop) = (self.socket.try_clone().unwrap(), self.stop.clone());
        let record = self.record.clone();
        socket.set_read_timeout(Some(Duration::from_millis(50))).unwrap();
        std::thread::spawn(move || {
            let (mut dice, mut guest, mut buffer) = (Dice::new(1), host, [0; 4096]);
            let mut delayed = Vec::new();
            while !stop.load(Ordering::Relaxed) {
                let Ok((length, from)) = socket.recv_from(&mut buffer) else { continue };
                let text = String::from_utf8_lossy(&buffer[..length]).into_owned();
                record.lock().unwrap().push((from == host, text.clone()));
                let datagram = if from == host {
                    (text.into_bytes(), guest)
                } else {
                    guest = from;
                    (change(&text).into_bytes(), host)
                };
                let now = match dice.pick(fates).unwrap() {
                    Fate::Lost => vec![],
                    Fate::Late => {
                        delayed.push(datagram);
                        vec![]
                    }
                    Fate::Doubled => vec![datagram.clone(), datagram],
                    Fate::Delivered => [datagram].into_iter().chain(delayed.pop()).collect(),
                };
                for (bytes, to) in now {
                    let _ = socket.send_to(&bytes, to);
                }
            }
        });
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
