//! A line of JSON, and then any bytes.

use serde::{Serialize, de::DeserializeOwned};

pub fn joined(head: &impl Serialize, bytes: &[u8]) -> Vec<u8> {
    let mut message = serde_json::to_vec(head).unwrap_or_default();
    message.push(b'\n');
    message.extend(bytes);
    message
}

pub fn parted<Head: DeserializeOwned>(message: &[u8]) -> Option<(Head, &[u8])> {
    let end = message.iter().position(|&it| it == b'\n')?;
    Some((serde_json::from_slice(&message[..end]).ok()?, &message[end + 1..]))
}
