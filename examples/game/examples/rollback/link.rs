//! A UDP socket on the loopback address, which delays and drops what it sends.

use crate::Options;
use anyhow::{Context, Result, ensure};
use effect_core::Registry;
use ggrs::{Message, NonBlockingSocket};
use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

/// How long a player waits for the other to turn up.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

const MAX_PACKET: usize = 4096;

pub(crate) fn loopback(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

/// What both players must have in common: the registry's fingerprint, and the number of ticks.
type Terms = (u64, i32);

pub(crate) struct Link {
    socket: UdpSocket,
    terms: Terms,
    delay: Duration,
    loss: u8,
    held: VecDeque<(Instant, Vec<u8>, SocketAddr)>,
}

impl Link {
    /// Port 0 is any that is free.
    pub(crate) fn bind(port: u16, options: &Options) -> Result<Self> {
        let address = loopback(port);
        Ok(Link {
            socket: UdpSocket::bind(address).with_context(|| format!("cannot use {address}"))?,
            terms: (Registry::<game::Game>::new()?.fingerprint(), options.ticks),
            delay: Duration::from_millis(options.delay),
            loss: options.loss,
            held: VecDeque::new(),
        })
    }

    pub(crate) fn port(&self) -> Result<u16> {
        Ok(self.socket.local_addr()?.port())
    }

    /// Waits for a first packet, checks its terms, and returns who sent it.
    pub(crate) fn wait_for_guest(&self) -> Result<SocketAddr> {
        let mut packet = [0; MAX_PACKET];
        self.socket.set_read_timeout(Some(PATIENCE))?;
        let (length, guest) = self.socket.peek_from(&mut packet).context("nobody joined")?;
        let ((fingerprint, ticks), _): (Terms, Message) =
            postcard::from_bytes(&packet[..length]).context("what joined is not this game")?;
        ensure!(fingerprint == self.terms.0, "the other player's build has different effects");
        ensure!(ticks == self.terms.1, "the other player has --ticks {ticks}");
        Ok(guest)
    }

    /// GGRS polls, so from here on nothing may wait.
    pub(crate) fn nonblocking(self) -> Result<Self> {
        self.socket.set_nonblocking(true)?;
        Ok(self)
    }
}

impl NonBlockingSocket<SocketAddr> for Link {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        if fastrand::u8(..100) >= self.loss {
            let packet = postcard::to_allocvec(&(self.terms, message)).expect("it is plain data");
            self.held.push_back((Instant::now() + self.delay, packet, *to));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let due = self.held.partition_point(|(due, ..)| *due <= Instant::now());
        for (_, packet, to) in self.held.drain(..due) {
            // A packet that cannot be sent is one more that is lost.
            let _ = self.socket.send_to(&packet, to);
        }
        let (mut packet, mut messages) = ([0; MAX_PACKET], Vec::new());
        while let Ok((length, from)) = self.socket.recv_from(&mut packet) {
            if let Ok((_, message)) = postcard::from_bytes::<(Terms, Message)>(&packet[..length]) {
                messages.push((from, message));
            }
        }
        messages
    }
}
